/** Browsers refuse more than about three changes of address a second. */
export const ADDRESS_PAUSE_MILLISECONDS = 350;

/**
 * Wraps a task so that calls never overlap, a pause follows each, and the last is never lost.
 * @param {() => unknown} task may return a promise
 * @param {() => number} pause in milliseconds
 */
export function throttle(task, pause = () => 0) {
  let busy = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (busy) return;
    busy = true;
    try {
      while (wanted) {
        wanted = false;
        const work = task();
        if (work instanceof Promise) await work;
        if (pause() > 0) await new Promise((resolve) => setTimeout(resolve, pause()));
      }
    } finally {
      busy = false;
    }
  };
}
