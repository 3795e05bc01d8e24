const WRAP_MODES = /** @type {const} */ ({ repeat: "REPEAT", clamp: "CLAMP_TO_EDGE", mirror: "MIRRORED_REPEAT" });

/** An sRGB image on the GPU, with its mipmaps. */
export class DeviceImage {
  #gl;
  #texture;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {ImageBitmap} image is closed
   */
  constructor(gl, image) {
    this.#gl = gl;
    this.#texture = gl.createTexture();
    // The mipmaps add a third.
    this.bytes = Math.ceil((image.width * image.height * 4 * 4) / 3);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    image.close();
  }

  /** @param {import("../stream/wire.js").Texture} sampling */
  bind({ wrapU, wrapV, nearest }) {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl[WRAP_MODES[wrapU]]);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl[WRAP_MODES[wrapV]]);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, nearest ? gl.NEAREST : gl.LINEAR);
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
