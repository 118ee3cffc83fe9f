// Doing work no more often than it is needed.

/**
 * Makes `work` run one at a time. Calls that come meanwhile become one more run afterwards.
 * @param {() => Promise<unknown>} work
 */
export function coalesced(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}

/**
 * Makes a function that tells whether its value differs from the last one. Polls come at any time,
 * and rebuilding an element would close its menu or restart a screen reader.
 */
export function changeDetector() {
  let last = "";
  return (/** @type {unknown} */ value) => last !== (last = JSON.stringify(value));
}
