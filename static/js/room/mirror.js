/** Keeps a viewer's explorer as the presenter's is. */

import { Explorer } from "../explorer/explorer.js";
import { PANELS } from "../explorer/panels/index.js";
import { NO_MARKS } from "../explorer/session.js";

/** @import { Follower } from "./follower.js" */
/** @import { Membership } from "./membership.js" */
/** @import { Parts, View } from "./types.js" */

/** Following the presenter there would start a job for every viewer. */
const UNFOLLOWED_TAB = "analysis";

export class Mirror {
  /** @type {Partial<View>} only changes are copied, so a viewer can look at another tab */
  #copied = {};
  #membership;
  #follower;

  /**
   * @param {Membership} membership
   * @param {Follower} follower
   */
  constructor(membership, follower) {
    this.#membership = membership;
    this.#follower = follower;
    this.explorer = new Explorer(follower);
    membership.addEventListener("change", (event) => {
      this.#update(/** @type {CustomEvent} */ (event).detail);
    });
    follower.addEventListener("frame", () => this.#copyView());
    follower.addEventListener("away", () => this.explorer.session.mark(NO_MARKS));
    // The solution player comes a moment after its tab.
    const copySoon = () => queueMicrotask(() => this.#copyView());
    this.explorer.session.addEventListener("scene", copySoon);
  }

  /** Shows the room's search from scratch. */
  follow() {
    const { search, view, moves } = this.#membership.parts;
    if (!search) return;
    this.#copied = {};
    const { settings } = search.opened;
    const rows = search.level.split("\n");
    this.explorer.session.open({ rows, title: view?.title ?? "", settings, step: 0, moves });
  }

  /** @param {Parts} changes */
  #update(changes) {
    if (!this.#follower.following) return;
    if (changes.search || changes.moves !== undefined) this.follow();
    else if (changes.view && !changes.frame) this.#copyView();
    else this.#follower.catchUp();
  }

  #copyView() {
    const { session, tabs, stage } = this.explorer;
    const { view, poll } = this.#membership.parts;
    if (!view || view.run !== session.frame?.run || !this.#follower.following) return;
    /** @param {keyof View} name */
    const changed = (name) => {
      const before = this.#copied[name] ?? null;
      this.#copied = { ...this.#copied, [name]: view[name] };
      return view[name] !== before;
    };
    session.speed = view.speed;
    this.explorer.element.dataset.tab = view.tab;
    if (changed("marks")) session.mark(view.marks);
    const known = PANELS.some(({ id }) => id === view.tab && id !== UNFOLLOWED_TAB);
    if (changed("tab") && known) tabs.show(view.tab);
    // The rest would pause a running search, which is to break away.
    if (session.running || poll) return;
    if (changed("selected")) session.select(view.selected, { quietly: true });
    if (changed("pulling") && view.pulling !== stage.pulling) {
      if (view.pulling) stage.pull();
      else stage.dismiss();
    }
    const player = session.scene?.player;
    if (player && changed("playhead") && view.playhead !== null) player.seek(view.playhead);
  }
}
