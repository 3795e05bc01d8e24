const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Reads little-endian numbers one after another. */
export class Reader {
  #view;
  offset = 0;

  /**
   * @param {ArrayBuffer} buffer
   * @param {string} magic the four letters that the buffer must start with
   */
  constructor(buffer, magic) {
    this.#view = new DataView(buffer);
    if (buffer.byteLength < magic.length || this.text(magic.length) !== magic) {
      throw new Error(`The server's answer does not start with ${magic}.`);
    }
  }

  u16() {
    return this.#view.getUint16(this.#advance(2), true);
  }

  u32() {
    return this.#view.getUint32(this.#advance(4), true);
  }

  f32() {
    return this.#view.getFloat32(this.#advance(4), true);
  }

  f64() {
    return this.#view.getFloat64(this.#advance(8), true);
  }

  /**
   * A copy of the next numbers, which need not be aligned.
   *
   * @param {number} length
   */
  floats(length) {
    return Float32Array.from({ length }, () => this.f32());
  }

  /** @param {number} bytes */
  text(bytes) {
    return bytes === 0 ? "" : UTF8.decode(new Uint8Array(this.#view.buffer, this.#advance(bytes), bytes));
  }

  /**
   * A view of the next numbers, which must be aligned.
   *
   * @template T
   * @param {{new (buffer: ArrayBuffer, offset: number, length: number): T, BYTES_PER_ELEMENT: number}} type
   * @param {number} length
   */
  array(type, length) {
    return new type(this.#view.buffer, this.#advance(length * type.BYTES_PER_ELEMENT), length);
  }

  /** @param {number} bytes */
  #advance(bytes) {
    this.offset += bytes;
    return this.offset - bytes;
  }
}
