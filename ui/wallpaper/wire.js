// Reads a batch into views of its own bytes. docs/wire-format.md describes the layout.

const MAGIC = 0x3157544c;

/** Stands for "none" and "never". */
export const ABSENT = 0xffffffff;

/** The size of each record, in bytes. */
export const BYTES = { sprite: 44, vertex: 20, triangle: 12, tint: 8, group: 32, pose: 4, draw: 28 };

const DRAW_WORDS = BYTES.draw / 4;

export const STYLE = { nearest: 1, dither: 2, opaque: 4, bends: 8, copies: 16 };

/**
 * @typedef {object} Draw
 * @property {number} geometry
 * @property {number} tints
 * @property {number} texture
 * @property {number} firstPose
 * @property {number} firstGroup
 * @property {number} style
 * @property {number} left Of its clip, as are the next three.
 * @property {number} top
 * @property {number} right
 * @property {number} bottom
 *
 * @typedef {{ groups: Uint8Array, poses: Uint8Array, draws: Draw[] }} Frame
 * @typedef {{ left: number, top: number, width: number, height: number }} Area
 *
 * @typedef {{ kind: "image", width: number, height: number, channels: number, pixels: Uint8Array }
 *   | { kind: "sprites", sprites: Uint8Array }
 *   | { kind: "mesh", vertices: Uint8Array, triangles: Uint8Array }
 *   | { kind: "tints", tints: Uint8Array }
 *   | { kind: "layer", area: Area, frame: Frame }
 *   | { kind: "patches", patches: (Area & { pixels: Uint8Array })[] }} Retained
 *
 * @typedef {object} Batch
 * @property {number} cursor
 * @property {boolean} reset
 * @property {number} width
 * @property {number} height
 * @property {number} intervalMs
 * @property {number} restMs
 * @property {number[]} freed
 * @property {{ id: number, data: Retained }[]} records
 * @property {Frame[]} frames
 * @property {() => void} release Frees its bytes now, where the webview can: the collector is in no hurry.
 */

class Reader {
  #offset = 0;

  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    this.buffer = buffer;
    this.view = new DataView(buffer);
  }

  /** @param {number} bytes */
  #skip(bytes) {
    this.#offset += bytes;
    return this.#offset - bytes;
  }

  u32() {
    return this.view.getUint32(this.#skip(4), true);
  }

  f32() {
    return this.view.getFloat32(this.#skip(4), true);
  }

  /** @param {number} itemBytes */
  packed(itemBytes) {
    const length = this.u32() * itemBytes;
    return new Uint8Array(this.buffer, this.#skip(length), length);
  }

  /**
   * @template T
   * @param {() => T} read
   */
  list(read) {
    return Array.from({ length: this.u32() }, read);
  }

  /** @returns {Area} */
  area() {
    return { left: this.u32(), top: this.u32(), width: this.u32(), height: this.u32() };
  }

  /** @returns {Frame} */
  frame() {
    return {
      groups: this.packed(BYTES.group),
      poses: this.packed(BYTES.pose),
      draws: this.#draws(),
    };
  }

  /** These are most of the stream's fields, and without a JIT compiler a call for each is dear. */
  #draws() {
    const count = this.u32();
    const words = new Uint32Array(this.buffer, this.#skip(count * BYTES.draw), count * DRAW_WORDS);
    /** @type {Draw[]} */
    const draws = [];
    for (let at = 0; at < words.length; at += DRAW_WORDS) {
      const manner = words[at + 4] ?? 0;
      const near = words[at + 5] ?? 0;
      const far = words[at + 6] ?? 0;
      draws.push({
        geometry: words[at] ?? 0,
        tints: words[at + 1] ?? 0,
        texture: words[at + 2] ?? 0,
        firstPose: words[at + 3] ?? 0,
        firstGroup: manner & 0xffff,
        style: manner >>> 16,
        left: near & 0xffff,
        top: near >>> 16,
        right: far & 0xffff,
        bottom: far >>> 16,
      });
    }
    return draws;
  }

  /**
   * @param {number} kind
   * @returns {Retained}
   */
  retained(kind) {
    switch (kind) {
      case 1: {
        const [width, height, channels] = [this.u32(), this.u32(), this.u32()];
        const length = 4 * Math.ceil((width * height * channels) / 4);
        const pixels = new Uint8Array(this.buffer, this.#skip(length), length);
        return { kind: "image", width, height, channels, pixels };
      }
      case 2:
        return { kind: "sprites", sprites: this.packed(BYTES.sprite) };
      case 3:
        return { kind: "mesh", vertices: this.packed(BYTES.vertex), triangles: this.packed(BYTES.triangle) };
      case 4:
        return { kind: "tints", tints: this.packed(BYTES.tint) };
      case 5:
        return { kind: "layer", area: this.area(), frame: this.frame() };
      case 6:
        return { kind: "patches", patches: this.list(() => ({ ...this.area(), pixels: this.packed(4) })) };
      default:
        throw new Error(`A record has the unknown kind ${kind}.`);
    }
  }
}

/**
 * @param {ArrayBuffer} buffer
 * @returns {Batch}
 */
export function decode(buffer) {
  const reader = new Reader(buffer);
  if (reader.u32() !== MAGIC) throw new Error("The bytes are not a batch of frames.");
  return {
    cursor: reader.u32(),
    reset: reader.u32() !== 0,
    width: reader.u32(),
    height: reader.u32(),
    intervalMs: reader.f32(),
    restMs: reader.u32(),
    freed: reader.list(() => reader.u32()),
    records: reader.list(() => {
      const kind = reader.u32();
      return { id: reader.u32(), data: reader.retained(kind) };
    }),
    frames: reader.list(() => reader.frame()),
    release: () => void buffer.transfer?.(0),
  };
}
