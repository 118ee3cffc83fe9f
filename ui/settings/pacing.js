// Doing work in order, and no more often than it is needed.

/**
 * Makes `work` run one at a time. Calls that come meanwhile become one more run afterwards, and
 * each call resolves once a run that began after it has ended.
 * @param {() => Promise<unknown>} work
 */
export function coalesced(work) {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  let isQueued = false;
  const run = () => {
    isQueued = false;
    return work();
  };
  return () => {
    if (!isQueued) last = last.then(run, run);
    isQueued = true;
    return last;
  };
}

/**
 * Makes each call of `work` wait until the one before it has ended, well or badly.
 * @template T, R
 * @param {(value: T) => Promise<R>} work
 * @returns {(value: T) => Promise<R>}
 */
export function inOrder(work) {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (value) => {
    const run = () => work(value);
    return (last = last.then(run, run));
  };
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Makes a function that tells whether its value differs from the last one. Polls come at any time,
 * and rebuilding an element would close its menu or restart a screen reader.
 */
export function changeDetector() {
  let last = "";
  return (/** @type {unknown} */ value) => last !== (last = JSON.stringify(value));
}
