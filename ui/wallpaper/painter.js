// The WebGL2 painter. It holds nothing that a batch with a reset would not bring back.

import { ATTRIBUTE, MAX_GROUPS, compile } from "./shaders.js";
import { ABSENT, BYTES, STYLE } from "./wire.js";

/**
 * @import { Area, Batch, Draw, Frame, Retained } from "./wire.js"
 * @import { Program } from "./shaders.js"
 *
 * @typedef {{ layout: WebGLVertexArrayObject, buffers: WebGLBuffer[], sprites: boolean, count: number,
 *   tints?: WebGLBuffer, firstPose?: number }} Geometry With what its layout now points at.
 * @typedef {{ area: Area, target: WebGLFramebuffer }} Sheet Where a layer was painted.
 * @typedef {{ texture: WebGLTexture, width: number, height: number, sheet?: Sheet }} Texture
 * @typedef {{ clip?: Draw, program?: Program, image?: Texture, sampler?: WebGLSampler, blends?: boolean }} Bound
 *   What a frame's earlier draws have set, and so need not be set again.
 */

/** A software renderer holds some 400 bytes for each triangle that it has yet to finish. */
const PENDING_TRIANGLES = 8000;

export class Painter {
  /** @type {Map<number, Geometry>} */
  #geometries = new Map();
  /** @type {Map<number, WebGLBuffer>} */
  #tints = new Map();
  /** @type {Map<number, Texture>} */
  #textures = new Map();
  /** @type {Map<number, Program>} */
  #programs = new Map();
  #gl;
  #corners;
  #groups;
  #poses;
  #samplers;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#corners = this.#upload(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]));
    this.#poses = gl.createBuffer();
    this.#groups = gl.createBuffer();
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, this.#groups);
    gl.bufferData(gl.UNIFORM_BUFFER, MAX_GROUPS * BYTES.group, gl.DYNAMIC_DRAW);
    this.#samplers = { linear: this.#sampler(gl.LINEAR), nearest: this.#sampler(gl.NEAREST) };
    // What a draw without poses reads.
    gl.vertexAttrib4f(ATTRIBUTE.pose, 128, 128, 255, 128);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.disable(gl.DITHER);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  }

  /**
   * Takes over a batch's retained changes, after which its frames can be drawn.
   * @param {Batch} batch
   */
  apply(batch) {
    if (batch.reset) this.#clear();
    for (const id of batch.freed) this.#free(id);
    for (const { id, data } of batch.records) this.#keep(id, data);
  }

  /** Waits for all drawing to be done, which WebGL's own `finish` does not. */
  finish() {
    const gl = this.#gl;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  /** Compiles now what the first batch would otherwise wait for. */
  warmUp() {
    for (const sprites of [false, true]) for (const dither of [false, true]) this.#program(sprites, dither);
  }

  #clear() {
    for (const id of [...this.#geometries.keys(), ...this.#tints.keys(), ...this.#textures.keys()])
      this.#free(id);
  }

  /**
   * @param {Batch} batch
   * @param {Frame} frame
   */
  paint({ width, height }, frame) {
    const { canvas } = this.#gl;
    // Resizing clears the canvas, so it waits for a frame of the new size.
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#render(frame, { left: 0, top: 0, width, height });
  }

  /**
   * @param {Frame} frame
   * @param {Area} area
   * @param {(draw: Draw) => void} [afterDraw]
   */
  #render(frame, area, afterDraw) {
    const gl = this.#gl;
    const scaleX = 2 / area.width;
    const scaleY = -2 / area.height;
    const toClip = [scaleX, scaleY, -1 - area.left * scaleX, 1 - area.top * scaleY];
    gl.viewport(0, 0, area.width, area.height);
    // WebKit would otherwise clear the canvas at the first draw call, and with it an earlier copy.
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bufferSubData(gl.UNIFORM_BUFFER, 0, frame.groups);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#poses);
    gl.bufferData(gl.ARRAY_BUFFER, frame.poses, gl.STREAM_DRAW);
    gl.enable(gl.SCISSOR_TEST);
    /** @type {Bound} */
    const bound = {};
    for (const draw of frame.draws) {
      const { left, top, right, bottom } = draw;
      const old = bound.clip;
      if (!old || old.left !== left || old.top !== top || old.right !== right || old.bottom !== bottom) {
        const row = area.top + area.height - bottom;
        gl.scissor(left - area.left, row, Math.max(0, right - left), Math.max(0, bottom - top));
        bound.clip = draw;
      }
      const sheet = draw.style & STYLE.copies && this.#textures.get(draw.texture)?.sheet;
      if (sheet) this.#copy(sheet, area, draw);
      else this.#draw(draw, toClip, bound);
      afterDraw?.(draw);
    }
    gl.disable(gl.SCISSOR_TEST);
  }

  /**
   * The clip is applied here: Mesa compiles a shader for a copy that the scissor cuts.
   * @param {Sheet} sheet
   * @param {Area} onto
   * @param {Draw} draw
   */
  #copy({ area, target }, onto, { left, top, right, bottom }) {
    const gl = this.#gl;
    [left, right] = [Math.max(left, area.left), Math.min(right, area.left + area.width)];
    [top, bottom] = [Math.max(top, area.top), Math.min(bottom, area.top + area.height)];
    if (left >= right || top >= bottom) return;
    /** @type {(within: Area) => [number, number, number, number]} */
    const corners = (within) => {
      const foot = within.top + within.height;
      return [left - within.left, foot - bottom, right - within.left, foot - top];
    };
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target);
    gl.blitFramebuffer(...corners(area), ...corners(onto), gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  }

  /**
   * @param {Draw} draw
   * @param {number[]} toClip
   * @param {Bound} bound
   */
  #draw(draw, toClip, bound) {
    const gl = this.#gl;
    const geometry = this.#geometries.get(draw.geometry);
    const tints = this.#tints.get(draw.tints);
    const image = this.#textures.get(draw.texture);
    if (!geometry || !tints || !image) throw new Error("A draw names a record that was never sent.");

    const program = this.#program(geometry.sprites, Boolean(draw.style & STYLE.dither));
    if (bound.program !== program) {
      gl.useProgram(program.program);
      gl.uniform4fv(program.toClip, toClip);
    }
    gl.uniform4f(
      program.draw,
      1 / image.width,
      // A layer's rows count from the bottom, as the screen's do.
      (image.sheet ? -1 : 1) / image.height,
      draw.firstGroup,
      draw.style & STYLE.bends ? 1 : 0,
    );
    if (bound.image !== image) gl.bindTexture(gl.TEXTURE_2D, image.texture);
    const sampler = draw.style & STYLE.nearest ? this.#samplers.nearest : this.#samplers.linear;
    if (bound.sampler !== sampler) gl.bindSampler(0, sampler);
    const blends = !(draw.style & STYLE.opaque);
    if (bound.blends !== blends) gl[blends ? "enable" : "disable"](gl.BLEND);
    bound.program = program;
    bound.image = image;
    bound.sampler = sampler;
    bound.blends = blends;

    gl.bindVertexArray(geometry.layout);
    if (geometry.tints !== tints) this.#pointAtTints(geometry, tints);
    if (!geometry.sprites) {
      gl.drawElements(gl.TRIANGLES, 3 * geometry.count, gl.UNSIGNED_INT, 0);
      return;
    }
    if (geometry.firstPose !== draw.firstPose) this.#pointAtPoses(geometry, draw.firstPose);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, geometry.count);
  }

  /**
   * @param {Geometry} geometry
   * @param {WebGLBuffer} tints
   */
  #pointAtTints(geometry, tints) {
    const gl = this.#gl;
    geometry.tints = tints;
    gl.bindBuffer(gl.ARRAY_BUFFER, tints);
    gl.vertexAttribPointer(ATTRIBUTE.light, 4, gl.UNSIGNED_BYTE, true, BYTES.tint, 0);
    gl.vertexAttribPointer(ATTRIBUTE.shade, 4, gl.UNSIGNED_BYTE, true, BYTES.tint, 4);
  }

  /**
   * @param {Geometry} geometry
   * @param {number} first
   */
  #pointAtPoses(geometry, first) {
    const gl = this.#gl;
    geometry.firstPose = first;
    if (first === ABSENT) return gl.disableVertexAttribArray(ATTRIBUTE.pose);
    gl.enableVertexAttribArray(ATTRIBUTE.pose);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#poses);
    gl.vertexAttribPointer(ATTRIBUTE.pose, 4, gl.UNSIGNED_BYTE, false, BYTES.pose, first * BYTES.pose);
  }

  /**
   * @param {boolean} sprites
   * @param {boolean} dither
   */
  #program(sprites, dither) {
    const key = 2 * Number(sprites) + Number(dither);
    const program = this.#programs.get(key) ?? compile(this.#gl, sprites, dither);
    this.#programs.set(key, program);
    return program;
  }

  /**
   * @param {number} id
   * @param {Retained} data
   */
  #keep(id, data) {
    const gl = this.#gl;
    switch (data.kind) {
      case "image":
        this.#textures.set(id, this.#texture(data, data.channels, data.pixels));
        break;
      case "sprites":
        this.#geometries.set(id, this.#sprites(data.sprites));
        break;
      case "mesh":
        this.#geometries.set(id, this.#mesh(data.vertices, data.triangles));
        break;
      case "tints":
        this.#tints.set(id, this.#upload(gl.ARRAY_BUFFER, data.tints));
        break;
      case "layer":
        this.#textures.set(id, this.#layer(data.area, data.frame));
        break;
      case "patches":
        gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(id)?.texture ?? null);
        for (const { left, top, width, height, pixels } of data.patches) {
          gl.texSubImage2D(gl.TEXTURE_2D, 0, left, top, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        }
        break;
    }
  }

  /** @param {number} id */
  #free(id) {
    const gl = this.#gl;
    const geometry = this.#geometries.get(id);
    gl.deleteVertexArray(geometry?.layout ?? null);
    geometry?.buffers.forEach((buffer) => gl.deleteBuffer(buffer));
    gl.deleteBuffer(this.#tints.get(id) ?? null);
    gl.deleteFramebuffer(this.#textures.get(id)?.sheet?.target ?? null);
    gl.deleteTexture(this.#textures.get(id)?.texture ?? null);
    for (const held of [this.#geometries, this.#tints, this.#textures]) held.delete(id);
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {Geometry}
   */
  #sprites(bytes) {
    const gl = this.#gl;
    const { place, group, light, shade, axes, region, pose, corner } = ATTRIBUTE;
    const layout = this.#layout([place, group, light, shade, axes, region, corner]);
    const buffers = [this.#upload(gl.ARRAY_BUFFER, bytes)];
    gl.vertexAttribPointer(place, 4, gl.FLOAT, false, BYTES.sprite, 0);
    gl.vertexAttribPointer(axes, 4, gl.FLOAT, false, BYTES.sprite, 16);
    gl.vertexAttribPointer(region, 4, gl.UNSIGNED_SHORT, false, BYTES.sprite, 32);
    gl.vertexAttribIPointer(group, 1, gl.UNSIGNED_INT, BYTES.sprite, 40);
    for (const attribute of [place, group, light, shade, axes, region, pose])
      gl.vertexAttribDivisor(attribute, 1);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#corners);
    gl.vertexAttribPointer(corner, 2, gl.FLOAT, false, 0, 0);
    return { layout, buffers, sprites: true, count: bytes.length / BYTES.sprite };
  }

  /**
   * @param {Uint8Array} vertices
   * @param {Uint8Array} triangles
   * @returns {Geometry}
   */
  #mesh(vertices, triangles) {
    const gl = this.#gl;
    const { place, group, light, shade } = ATTRIBUTE;
    const layout = this.#layout([place, group, light, shade]);
    const buffers = [
      this.#upload(gl.ELEMENT_ARRAY_BUFFER, triangles),
      this.#upload(gl.ARRAY_BUFFER, vertices),
    ];
    gl.vertexAttribPointer(place, 4, gl.FLOAT, false, BYTES.vertex, 0);
    gl.vertexAttribIPointer(group, 1, gl.UNSIGNED_INT, BYTES.vertex, 16);
    return { layout, buffers, sprites: false, count: triangles.length / BYTES.triangle };
  }

  /**
   * @param {Area} area
   * @param {Frame} frame
   */
  #layer(area, frame) {
    const gl = this.#gl;
    const image = this.#texture(area, 4, null);
    const target = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, image.texture, 0);
    let pending = 0;
    this.#render(frame, area, (draw) => {
      const { count = 0, sprites = false } = this.#geometries.get(draw.geometry) ?? {};
      pending += sprites ? 2 * count : count;
      if (pending < PENDING_TRIANGLES) return;
      pending = 0;
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target);
      this.finish();
    });
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    return { ...image, sheet: { area, target } };
  }

  /**
   * @param {{ width: number, height: number }} size
   * @param {number} channels
   * @param {Uint8Array | null} pixels
   * @returns {Texture}
   */
  #texture({ width, height }, channels, pixels) {
    const gl = this.#gl;
    const texture = gl.createTexture();
    const format = [gl.LUMINANCE, gl.LUMINANCE_ALPHA][channels - 1] ?? gl.RGBA;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, format, gl.UNSIGNED_BYTE, pixels);
    return { texture, width, height };
  }

  /** @param {number[]} attributes */
  #layout(attributes) {
    const layout = this.#gl.createVertexArray();
    this.#gl.bindVertexArray(layout);
    for (const attribute of attributes) this.#gl.enableVertexAttribArray(attribute);
    return layout;
  }

  /**
   * @param {number} target
   * @param {ArrayBufferView} bytes
   */
  #upload(target, bytes) {
    const buffer = this.#gl.createBuffer();
    this.#gl.bindBuffer(target, buffer);
    this.#gl.bufferData(target, bytes, this.#gl.STATIC_DRAW);
    return buffer;
  }

  /** @param {number} filter */
  #sampler(filter) {
    const gl = this.#gl;
    const sampler = gl.createSampler();
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, filter);
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, filter);
    return sampler;
  }
}
