import { bindTexture } from "./units.js";

/** @type {ImageBitmapOptions} */
const UNTOUCHED = { premultiplyAlpha: "none", colorSpaceConversion: "none" };

/** An image on the GPU, with its mipmaps. */
export class DeviceImage {
  bytes = 0;
  #gl;
  #texture;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#texture = gl.createTexture();
  }

  /**
   * Replaces the content.
   *
   * @param {ImageBitmap} image
   * @param {boolean} srgb whether it holds colours, and not plain numbers
   */
  store(image, srgb) {
    const gl = this.#gl;
    this.bytes = bytesOf(image);
    this.bind(0);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.texImage2D(gl.TEXTURE_2D, 0, srgb ? gl.SRGB8_ALPHA8 : gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.generateMipmap(gl.TEXTURE_2D);
    return this;
  }

  /** @param {number} unit */
  bind(unit) {
    bindTexture(this.#gl, unit, this.#texture);
  }

  dispose() {
    this.#gl.deleteTexture(this.#texture);
  }
}

/**
 * Decodes an image as glTF and the server do: with straight alpha, and with its numbers as they are.
 *
 * @param {WebGL2RenderingContext} gl
 * @param {ArrayBuffer} file
 * @param {boolean} srgb
 * @returns {Promise<import("../stream/content.js").Decoded<DeviceImage>>}
 */
export async function decodeImage(gl, file, srgb) {
  const largestSide = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  const image = await createImageBitmap(new Blob([file]), UNTOUCHED);
  const full = { width: Math.min(image.width, largestSide), height: Math.min(image.height, largestSide) };
  return {
    bytes: bytesOf(full),
    async store(most, old) {
      let fitted = image;
      while (
        (bytesOf(fitted) > most && fitted.width * fitted.height > 1) ||
        Math.max(fitted.width, fitted.height) > largestSide
      ) {
        fitted = await halved(fitted);
      }
      const stored = (old ?? new DeviceImage(gl)).store(fitted, srgb);
      fitted.close();
      return stored;
    },
  };
}

/**
 * Closes the image. Firefox spoils straight alpha at any quality but the lowest, which is enough for halving.
 *
 * @param {ImageBitmap} image
 */
async function halved(image) {
  const size = { resizeWidth: Math.ceil(image.width / 2), resizeHeight: Math.ceil(image.height / 2) };
  const half = await createImageBitmap(image, { ...UNTOUCHED, ...size, resizeQuality: "low" });
  image.close();
  return half;
}

/**
 * Four a texel, and a third more for the mipmaps.
 *
 * @param {{width: number, height: number}} size
 */
function bytesOf({ width, height }) {
  return Math.ceil((width * height * 4 * 4) / 3);
}
