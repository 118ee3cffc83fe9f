// Which frame belongs on screen at each of the display's refreshes.

/** Frames change this long before a refresh, so that rounding in the clock cannot move one to the next. */
const EARLY_MS = 4;
/** A batch that starts later than this plays from its start instead of catching up. */
const LATE_MS = 100;
/** A timer may be this late, and is still to be in time for the refresh. */
const TIMER_SLACK_MS = 12;

/** @typedef {{ frames: unknown[], intervalMs: number }} Run */

/** Follows batches that are played one after another. Times are those of `requestAnimationFrame`. */
export class Playhead {
  #start = -Infinity;
  #count = 0;
  #intervalMs = 1;

  get #end() {
    return this.#start + this.#count * this.#intervalMs;
  }

  /** @param {number} now */
  hasEnded(now) {
    return now >= this.#end;
  }

  /**
   * @param {Run} batch
   * @param {number} now
   */
  begin({ frames, intervalMs }, now) {
    this.#start = now - this.#end > LATE_MS ? now - EARLY_MS : this.#end;
    this.#count = frames.length;
    this.#intervalMs = intervalMs;
  }

  /** @param {number} now */
  frameAt(now) {
    return Math.min(Math.floor((now - this.#start) / this.#intervalMs), this.#count - 1);
  }

  /**
   * How long the page can sleep before it asks for a refresh. A fast display would wake it for nothing.
   * @param {number} shown The frame that is on screen.
   * @param {number} now
   */
  restAfter(shown, now) {
    return this.#start + (shown + 1) * this.#intervalMs - TIMER_SLACK_MS - now;
  }
}
