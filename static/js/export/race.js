/** An exported race: the Compare page's track, driven by a recording for each lane. */

import { Race } from "../compare/race.js";
import { Track } from "../compare/track.js";
import { Session } from "../session/session.js";
import { el, find } from "../ui/dom.js";
import { addShortcuts } from "../ui/shortcuts.js";
import { framing, unpackAll } from "./contents.js";
import { recordingNote } from "./note.js";
import { Recording, stepsOf } from "./recording.js";

/** @import { Frame } from "../net/types.js" */
/** @import { Recorded } from "./recording.js" */

const SPEED = 30;

/** A race waits until each lane is at its very step. This one shows the last that it holds. */
class RecordedLane extends Recording {
  #place = 0;
  #landmarks;
  #held;

  /** @param {Recorded} recorded */
  constructor(recorded) {
    super(() => recorded);
    this.#landmarks = recorded.landmarks;
    this.#held = stepsOf(recorded);
  }

  /** @type {Recording["open"]} */
  open(search, step = 0) {
    this.#place = step;
    return super.open(search, step);
  }

  /** @param {number} step its frame comes afterwards, as a server's does */
  seek(step) {
    queueMicrotask(() => {
      this.#place = step;
      super.seek(this.#held.findLast((held) => held <= step) ?? 0);
    });
  }

  /** @type {Recording["jump"]} */
  jump(to) {
    this.seek(this.#landmarks[to]?.find((step) => step > this.#place) ?? Infinity);
  }

  /** @param {Frame} frame */
  publish(frame) {
    super.publish(frame.result ? frame : { ...frame, resume_at: this.#place });
  }
}

/** A step goes from one that is held to the next. */
class RecordedRace extends Race {
  #held;
  #place = 0;

  /** @param {Recorded[]} recordings */
  constructor(recordings) {
    let made = 0;
    const createRun = () => new RecordedLane(recordings[made++ % recordings.length]);
    super(/** @type {any} */ ({ createRun }));
    this.lanes = recordings.map(({ search }) => search);
    this.#held = recordings.flatMap(stepsOf).sort((one, other) => one - other);
    this.addEventListener("frame", (event) => {
      this.#place = /** @type {CustomEvent} */ (event).detail.resume_at;
    });
  }

  /** @param {number} step */
  seek(step) {
    this.#place = step;
    super.seek(step);
  }

  /** @param {number} delta */
  advance(delta) {
    const here = this.#held.findLast((step) => step <= this.#place) ?? 0;
    const next = this.#held.find((step) => step > here) ?? here;
    this.seek(delta > 0 ? next : (this.#held.findLast((step) => step < here) ?? 0));
  }
}

const recordings = await unpackAll();
const [{ search, title }] = recordings;
const race = new RecordedRace(recordings);
const session = new Session(race);
const unchanged = () => {};
const track = new Track(session, race, unchanged);

find("main").before(recordingNote(recordings) ?? "");
find("main").append(el("div", { class: "compare" }, track.element));
addShortcuts(track.transport.shortcuts());
session.set({ ...search, title, ...framing, speed: SPEED });
