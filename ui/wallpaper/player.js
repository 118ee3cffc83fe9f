// Pulls batches from Rust and plays them on a canvas.
//
// One batch plays while at most one more is in flight or waiting. Requests come only from the frame
// loop, a timer or a wake, so a page that stalls asks for nothing and nothing queues up.

import { Painter } from "./painter.js";
import { Playhead } from "./playhead.js";
import { ABSENT, decode } from "./wire.js";

/** @import { Batch } from "./wire.js" */

const RETRY_MS = 1000;
/** How long a lost context may take to come back before the page reloads. */
const RESTORE_MS = 5000;
/** A shorter rest is not worth a timer. */
const MIN_REST_MS = 4;
/** The next batch is asked for when this much of one is left, so that it has the latest changes. */
const LEAD_MS = 250;
/** After this long without the refresh that it asked for, the page calls itself stalled. */
const STALL_MS = 3000;

/** Timing a frame stalls the GPU, so it is done only in this many batches, to learn if there is one. */
const TIMED_BATCHES = 12;
/** Until a tree has grown in, there is so little to paint that a fast CPU would pass for a GPU. */
const UNTIMED_MS = 6000;
/** One busy moment, as at login, must not spoil every timing. */
const TIMING_GAP_MS = 1000;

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
  #paints = 0;
  #hasGpu;
  #timingsLeft = TIMED_BATCHES;
  #nextTimingMs = UNTIMED_MS;
  /** @type {number | null} */
  #paintMs = null;
  #wanted = true;
  #inFlight = false;
  /** @type {Batch | null} */
  #waiting = null;
  /** @type {{ batch: Batch, shown: number, encore: boolean } | null} */
  #playing = null;
  #playhead = new Playhead();
  /** @type {number | null} When the next tick was asked for, if one was. */
  #askedAt = null;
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
    this.#hasGpu = namesGpu(gl);
    if (this.#hasGpu !== null) this.#timingsLeft = 0;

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

  /** 0 before the first picture, 1 while all is well, and 2 while the system withholds its refreshes. */
  get state() {
    // The first paint may not have reached the screen yet.
    if (this.#paints < 2 || this.#gl.isContextLost()) return 0;
    return this.#askedAt !== null && performance.now() - this.#askedAt > STALL_MS ? 2 : 1;
  }

  /** Drops the stream's state; the next batch then brings everything. */
  #forget() {
    this.#era += 1;
    this.#cursor = 0;
    this.#waiting = this.#playing = null;
    this.#playhead = new Playhead();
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

  /** How long the frames after the one on screen will last. */
  #leftMs() {
    if (!this.#playing) return 0;
    const { batch, shown } = this.#playing;
    return (batch.frames.length - 1 - Math.max(shown, 0)) * batch.intervalMs;
  }

  async #request() {
    if (!this.#wanted || this.#inFlight || this.#waiting || this.#leftMs() > LEAD_MS) return;
    const { width, height } = this.#canvas.getBoundingClientRect();
    if (width < 1 || height < 1 || this.#gl.isContextLost()) return;
    clearTimeout(this.#timer);
    const era = this.#era;
    const report = {
      cursor: this.#cursor,
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
      framesDrawn: this.#framesDrawn,
      reducedMotion: this.#lessMotion.matches,
      paintMs: this.#paintMs,
      hasGpu: this.#hasGpu,
    };
    this.#paintMs = null;
    this.#framesDrawn = 0;
    this.#wanted = false;
    this.#inFlight = true;
    try {
      const bytes = await window.__TAURI__.core.invoke("pull", { report });
      // After one failed request, Tauri sends bytes as a list of numbers until the page is loaded anew.
      if (!(bytes instanceof ArrayBuffer)) return void setTimeout(() => location.reload(), RETRY_MS);
      if (era === this.#era) this.#receive(decode(bytes));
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
    if (this.#askedAt === null) this.#askForTick(0);
  }

  /** @param {number} restMs */
  #askForTick(restMs) {
    const ask = () => requestAnimationFrame((now) => this.#tick(now));
    this.#askedAt = performance.now();
    if (restMs < MIN_REST_MS) ask();
    else setTimeout(ask, restMs);
  }

  /** @param {number} now */
  #tick(now) {
    try {
      this.#advance(now);
      if (this.#wanted && this.#leftMs() <= LEAD_MS) this.#request();
    } catch (error) {
      this.#fail(error);
    }
    const playing = this.#playing;
    const hasMore =
      this.#waiting || (playing && (playing.shown + 1 < playing.batch.frames.length || playing.encore));
    const mayRest = playing && !playing.encore && playing.batch.restMs === 0;
    if (hasMore) this.#askForTick(mayRest ? this.#playhead.restAfter(playing.shown, performance.now()) : 0);
    else this.#askedAt = null;
  }

  /** @param {number} now */
  #advance(now) {
    const last = this.#playing;
    // A batch's retained changes belong to its frames, so they wait for its turn.
    if (this.#waiting && this.#playhead.hasEnded(now) && !last?.encore) {
      this.#playing = { batch: this.#waiting, shown: -1, encore: false };
      this.#playhead.begin(this.#waiting, now);
      this.#playedMs += last ? last.batch.frames.length * last.batch.intervalMs : 0;
      this.#painter.apply(this.#waiting);
      last?.batch.release();
      this.#waiting = null;
    }
    if (!this.#playing) return;
    const { batch, shown, encore } = this.#playing;
    const due = this.#playhead.frameAt(now);
    const frame = batch.frames[due];
    if (!frame || (due === shown && !encore)) return;
    if (shown < 0 && this.#timingsLeft > 0 && this.#playedMs > this.#nextTimingMs)
      this.#paintTimed(batch, frame);
    else this.#painter.paint(batch, frame);
    this.#paints += 1;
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
    this.#nextTimingMs = this.#playedMs + TIMING_GAP_MS;
  }
}

/**
 * Chromium names its true renderer. WebKit always says "Apple GPU", which tells nothing.
 * @param {WebGL2RenderingContext} gl
 */
function namesGpu(gl) {
  const key = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  const name = key ? String(gl.getParameter(key)) : "";
  return name.startsWith("ANGLE") ? !/basic render|swiftshader|llvmpipe|software/i.test(name) : null;
}
