// What crosses the wire, as scripts/wire_types.py writes it, and the little that the page adds.
// The server's classes explain the fields. A square is row * width + column, from 0.

import type * as Wire from "./wire.js";

export type * from "./wire.js";
// On the server, these names belong to other classes.
export type {
  HintFields as Hint,
  ListedCollection as Collection,
  PublicPoll as Poll,
  ResultFields as Result,
  RoomParts as Parts,
  SentAnalysis as Analysis,
  SentDraft as Draft,
  StagedLesson as Lesson,
  StagedStep as Step,
} from "./wire.js";

export interface Frame extends Wire.Frame {
  /** The page's own note that the server is not answering. */
  stalled?: boolean;
}

export type Course = Pick<Frame, "resume_at" | "going">;

/** The page always gives every setting. `Pick` lets them pass for a dictionary. */
export type SearchName = Omit<Wire.SearchName, "settings" | "trace"> & {
  trace?: Wire.TraceName | null;
  settings: Pick<Wire.Settings, keyof Wire.Settings>;
};
