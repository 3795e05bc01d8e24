/** Light and dark stand out about equally against this luminance. */
const MIDDLE_LUMINANCE = 0.2;

/**
 * A linear channel as sRGB, from 0 to 1.
 *
 * @param {number} linear
 */
export function toSrgb(linear) {
  return linear < 0.0031308 ? 12.92 * Math.max(linear, 0) : 1.055 * Math.min(linear, 1) ** (1 / 2.4) - 0.055;
}

/**
 * Whether what is dark stands out better against a colour than what is light.
 *
 * @param {number[]} color linear
 */
export function isLight([red, green, blue]) {
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > MIDDLE_LUMINANCE;
}

/**
 * @param {string | number[]} color as the API gives it
 * @returns {string} `#rrggbb`
 */
export function hexOf(color) {
  if (typeof color === "string") {
    return color.slice(0, 7);
  }
  const bytes = color.slice(0, 3).map((linear) => Math.round(255 * toSrgb(linear)));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
