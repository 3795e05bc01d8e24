import { link } from "./link.js";
import { unitOf } from "./units.js";

/** @import { Lens } from "../camera/distortion.js" */
/** @import { Surface } from "./painter.js" */

// A triangle that covers the viewport.
const VERTEX = `
uniform vec4 picture;
out vec2 shown;
void main() {
  vec2 share = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
  shown = picture.xy + share * picture.zw;
  gl_Position = vec4(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0);
}`;

const FRAGMENT = `
uniform sampler2D pinhole;
uniform vec4 rays;
uniform vec3 k;
// OpenCV's p2 and p1.
uniform vec2 p;
uniform float reach;
uniform bool smoothed;
uniform vec4 background;
in vec2 shown;
out vec4 color;

float radialFactor(float squared) {
  return 1.0 + squared * (k.x + squared * (k.y + squared * k.z));
}

vec2 inTexture(vec2 ray) {
  vec2 share = (ray - rays.xy) / rays.zw;
  return vec2(share.x, 1.0 - share.y);
}

void main() {
  vec2 pixel = vec2(dFdx(shown.x), dFdy(shown.y));
  float radius = 0.0;
  for (int halving = 1; halving <= 8; halving++) {
    float further = radius + reach / float(1 << halving);
    if (further * radialFactor(further * further) < length(shown)) radius = further;
  }
  vec2 ray = shown * radius / max(length(shown), 1e-20);
  vec2 miss;
  mat2 back;
  for (int i = 0; i < 4; i++) {
    float squared = dot(ray, ray);
    float factor = radialFactor(squared) + 2.0 * dot(p, ray);
    float growth = 2.0 * (k.x + squared * (2.0 * k.y + squared * 3.0 * k.z));
    miss = ray * factor + p * squared - shown;
    back = inverse(mat2(factor) + outerProduct(ray, growth * ray + 2.0 * p) + outerProduct(2.0 * p, ray));
    ray -= back * miss;
  }
  if (!(length(ray) <= reach && length(miss / pixel) < 0.1)) {
    color = background;
  } else if (smoothed) {
    color = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
      vec2 quarter = 0.5 * vec2(tap & 1, tap >> 1) - 0.25;
      color += 0.25 * textureLod(pinhole, inTexture(ray + back * (quarter * pixel)), 0.0);
    }
  } else {
    color = texelFetch(pinhole, ivec2(inTexture(ray) * vec2(textureSize(pinhole, 0))), 0);
  }
}`;

/** Bends a pinhole picture as a lens does. The server's counterparts are Warp.java and ColorWarp.java. */
export class LensPass {
  #gl;
  #program;
  #largestSide;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {boolean} antialias
   */
  constructor(gl, antialias) {
    this.#gl = gl;
    this.#program = link(gl, VERTEX, FRAGMENT);
    this.#largestSide = Math.min(8192, gl.getParameter(gl.MAX_RENDERBUFFER_SIZE), gl.getParameter(gl.MAX_TEXTURE_SIZE));
    gl.uniform1i(this.#uniform("pinhole"), unitOf("behind"));
    gl.uniform1i(this.#uniform("smoothed"), Number(antialias));
  }

  /**
   * What to draw the pinhole picture on. The server's size is sharp enough for two device pixels in one of the page's.
   *
   * @param {Lens} lens
   * @param {Surface} surface
   * @returns {Surface}
   */
  surfaceFor({ pinhole: { width, height, pixelRatio } }, surface) {
    const scale = Math.min(Math.max(1, surface.pixelRatio / 2), this.#largestSide / Math.max(width, height));
    return {
      width: Math.ceil(width * scale - 1e-6),
      height: Math.ceil(height * scale - 1e-6),
      pixelRatio: pixelRatio * scale,
    };
  }

  /**
   * Fills the canvas from the picture that the render target has copied.
   *
   * @param {Lens} lens
   * @param {number[]} background premultiplied sRGB, for where the lens sends no ray
   */
  draw({ distortion: [k1, k2, p1, p2, k3], picture, rays, pinhole }, background) {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.useProgram(this.#program);
    gl.uniform4fv(this.#uniform("picture"), picture);
    gl.uniform4fv(this.#uniform("rays"), rays);
    gl.uniform3f(this.#uniform("k"), k1, k2, k3);
    gl.uniform2f(this.#uniform("p"), p2, p1);
    gl.uniform1f(this.#uniform("reach"), pinhole.reach);
    gl.uniform4fv(this.#uniform("background"), background);
    gl.bindVertexArray(null);
    gl.disable(gl.BLEND);
    gl.disable(gl.CULL_FACE);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /** @param {string} name */
  #uniform(name) {
    return this.#gl.getUniformLocation(this.#program, name);
  }
}
