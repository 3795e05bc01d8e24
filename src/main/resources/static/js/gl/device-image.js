import { bindTexture } from "./units.js";

/** An image on the GPU, with its mipmaps. */
export class DeviceImage {
  #gl;
  #texture;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {ImageBitmap} image is closed
   * @param {boolean} srgb whether it holds colours, and not plain numbers
   */
  constructor(gl, image, srgb) {
    this.#gl = gl;
    this.#texture = gl.createTexture();
    // The mipmaps add a third.
    this.bytes = Math.ceil((image.width * image.height * 4 * 4) / 3);
    this.bind(0);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.texImage2D(gl.TEXTURE_2D, 0, srgb ? gl.SRGB8_ALPHA8 : gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.generateMipmap(gl.TEXTURE_2D);
    image.close();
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
 * @param {ArrayBuffer} bytes
 * @param {number} largestSide a larger image is shrunk to this
 */
export async function decodeImage(bytes, largestSide) {
  /** @type {ImageBitmapOptions} */
  const untouched = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
  const image = await createImageBitmap(new Blob([bytes]), untouched);
  if (Math.max(image.width, image.height) <= largestSide) {
    return image;
  }
  const resizeWidth = Math.min(image.width, largestSide);
  const resizeHeight = Math.min(image.height, largestSide);
  const shrunk = await createImageBitmap(image, { ...untouched, resizeWidth, resizeHeight, resizeQuality: "high" });
  image.close();
  return shrunk;
}
