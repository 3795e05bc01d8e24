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

/** @param {number} srgb a channel, from 0 to 1 */
export function toLinear(srgb) {
  return srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4;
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
 * @returns {string} `#rrggbb`, or `#rrggbbaa`
 */
export function hexOf(color) {
  if (typeof color === "string") {
    return color;
  }
  const parts = color[3] === 1 ? color.slice(0, 3) : color;
  const bytes = parts.map((part, i) => Math.round(255 * (i < 3 ? toSrgb(part) : part)));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * A typed colour as the API takes it, which has an alpha only as the fourth of its linear numbers.
 *
 * @param {string | number[] | null | undefined} old its alpha stays, unless the text is `#rrggbbaa`
 * @param {string} text
 */
export function withAlphaOf(old, text) {
  const parts = /^#([\da-f]{2}){3,4}$/i.test(text) ? text.slice(1).match(/../g) : null;
  if (!parts) {
    return text;
  }
  const [red, green, blue, typed] = parts.map((digits) => Number.parseInt(digits, 16) / 255);
  const alpha = typed ?? (Array.isArray(old) ? old[3] : 1) ?? 1;
  const linear = [red, green, blue].map(toLinear);
  return alpha === 1 ? text.slice(0, 7) : [...linear, alpha];
}
