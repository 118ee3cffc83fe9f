// Pulls batches from Rust and plays them on a canvas.
//
// One batch plays while at most one more is in flight or waiting. Requests come only from the frame
// loop, a timer or a wake, so a page that stalls asks for nothing and nothing queues up.

import { Painter } from "./painter.js";
import { ABSENT, decode } from "./wire.js";

/** @import { Batch } from "./wire.js" */

/** A frame may be shown this early, so that jitter in the display's clock does not skip a refresh. */
const EARLY_MS = 4;
/** A batch that starts later than this plays from its start instead of catching up. */
const LATE_MS = 100;
const RETRY_MS = 1000;
/** How long a lost context may take to come back before the page reloads. */
const RESTORE_MS = 5000;

/** Timing a frame stalls the GPU, so it is done only in this many batches, to learn if there is one. */
const TIMED_BATCHES = 12;
/** Until a tree has grown in, there is so little to paint that a fast CPU would pass for a GPU. */
const UNTIMED_MS = 6000;

/** Plays this window's stream on a canvas, whose size the page's styles must set. */
export class Player {
  #canvas;
  #gl;
  #painter;

  #lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #cursor = 0;
  /** Counts restarts, so that a reply to an earlier one can be told apart. */
  #era = 0;
  #framesDrawn = 0;
  #playedMs = 0;
  #timingsLeft = TIMED_BATCHES;
  /** @type {number | null} */
  #paintMs = null;
  #wanted = true;
  #inFlight = false;
  /** @type {Batch | null} */
  #waiting = null;
  /** @type {{ batch: Batch, start: number, shown: number, encore: boolean } | null} */
  #playing = null;
  #loop = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const options = { alpha: false, antialias: false, depth: false, powerPreference: "low-power" };
    const gl = canvas.getContext("webgl2", options);
    if (!(gl instanceof WebGL2RenderingContext)) throw new Error("This webview has no WebGL2.");
    this.#canvas = canvas;
    this.#gl = gl;
    this.#painter = new Painter(gl);

    const wake = () => this.#wake();
    canvas.addEventListener("webglcontextlost", (event) => this.#lose(event));
    canvas.addEventListener("webglcontextrestored", () => this.#restore());
    this.#lessMotion.addEventListener("change", wake);
    // A change of display scale resizes the window but not the element.
    addEventListener("resize", wake);
    new ResizeObserver(wake).observe(canvas);
    const listening = window.__TAURI__.webviewWindow.getCurrentWebviewWindow().listen("wake", wake);
    // A wake sent before the listener was in place is lost, so ask once more.
    listening.then(wake, console.error);

    // By then the first request is on its way.
    listening.then(() => this.#painter.warmUp()).catch(console.error);
  }

  /** Drops the stream's state; the next batch then brings everything. */
  #forget() {
    this.#era += 1;
    this.#cursor = 0;
    this.#waiting = this.#playing = null;
    clearTimeout(this.#timer);
  }

  /** @param {Event} event */
  #lose(event) {
    event.preventDefault();
    this.#forget();
    this.#timer = setTimeout(() => location.reload(), RESTORE_MS);
  }

  #restore() {
    this.#painter = new Painter(this.#gl);
    this.#wake();
  }

  /** @param {unknown} error */
  #fail(error) {
    console.error(error);
    if (this.#gl.isContextLost()) return;
    this.#forget();
    this.#wanted = false;
    this.#timer = setTimeout(() => this.#wake(), RETRY_MS);
  }

  #wake() {
    this.#wanted = true;
    this.#request();
  }

  async #request() {
    const { width, height } = this.#canvas.getBoundingClientRect();
    const canDraw = width >= 1 && height >= 1 && !this.#gl.isContextLost();
    if (!this.#wanted || this.#inFlight || this.#waiting || !canDraw) return;
    clearTimeout(this.#timer);
    const era = this.#era;
    const report = {
      cursor: this.#cursor,
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
      framesDrawn: this.#framesDrawn,
      reducedMotion: this.#lessMotion.matches,
      paintMs: this.#paintMs,
    };
    this.#paintMs = null;
    this.#framesDrawn = 0;
    this.#wanted = false;
    this.#inFlight = true;
    try {
      const bytes = await window.__TAURI__.core.invoke("pull", { report });
      if (era === this.#era) this.#receive(decode(/** @type {ArrayBuffer} */ (bytes)));
    } catch (error) {
      this.#fail(error);
    }
    this.#inFlight = false;
    // A context that came back meanwhile is waiting for this request to end.
    this.#request();
  }

  /** @param {Batch} batch */
  #receive(batch) {
    this.#cursor = batch.cursor;
    this.#waiting = batch;
    if (batch.restMs === 0) this.#wanted = true;
    else if (batch.restMs !== ABSENT) this.#timer = setTimeout(() => this.#wake(), batch.restMs);
    if (!this.#loop) this.#loop = requestAnimationFrame((now) => this.#tick(now));
  }

  /** @param {number} now */
  #tick(now) {
    try {
      this.#advance(now + EARLY_MS);
    } catch (error) {
      this.#fail(error);
    }
    const playing = this.#playing;
    const hasMore =
      this.#waiting || (playing && (playing.shown + 1 < playing.batch.frames.length || playing.encore));
    this.#loop = hasMore ? requestAnimationFrame((next) => this.#tick(next)) : 0;
  }

  /** @param {number} now */
  #advance(now) {
    const last = this.#playing;
    const lengthMs = last ? last.batch.frames.length * last.batch.intervalMs : 0;
    const end = last ? last.start + lengthMs : -Infinity;
    // A batch's retained changes belong to its frames, so they wait for its turn.
    if (this.#waiting && now >= end && !last?.encore) {
      this.#playing = {
        batch: this.#waiting,
        start: now - end > LATE_MS ? now : end,
        shown: -1,
        encore: false,
      };
      this.#playedMs += lengthMs;
      this.#painter.apply(this.#waiting);
      last?.batch.release();
      this.#waiting = null;
      this.#request();
    }
    if (!this.#playing) return;
    const { batch, start, shown, encore } = this.#playing;
    const due = Math.min(Math.floor((now - start) / batch.intervalMs), batch.frames.length - 1);
    const frame = batch.frames[due];
    if (!frame || (due === shown && !encore)) return;
    if (shown < 0 && this.#timingsLeft > 0 && this.#playedMs > UNTIMED_MS) this.#paintTimed(batch, frame);
    else this.#painter.paint(batch, frame);
    this.#framesDrawn += Number(due > shown);
    // Without DMABUF, WebKitGTK shows each frame only when the next is painted, so a frame that no
    // other will follow is painted twice.
    Object.assign(this.#playing, { shown: due, encore: due > shown && batch.restMs !== 0 });
  }

  /**
   * @param {Batch} batch
   * @param {Batch["frames"][number]} frame
   */
  #paintTimed(batch, frame) {
    this.#painter.finish();
    const start = performance.now();
    this.#painter.paint(batch, frame);
    this.#painter.finish();
    this.#paintMs = performance.now() - start;
    this.#timingsLeft -= 1;
  }
}
