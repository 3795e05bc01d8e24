// Draws a label: its text on a plate that contrasts with it, over a tip that points at the node. Sizes are CSS pixels.
// The server's counterpart is Plate.java.

import { isLight, toSrgb } from "../color.js";

const FONT = '13px "Noto Sans", sans-serif';
const LINE_HEIGHT = 18;
const BASELINE = 14;
const WIDEST_LINE = 320;
const MOST_WRAPPED_LINES = 16;
const PADDING_X = 7;
const PADDING_Y = 2;
const CORNER_RADIUS = 4;
const TIP = 5;

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * Leaves the label on the pen's canvas, with the tip at the middle of the lower edge.
 *
 * @param {Pen} pen
 * @param {import("../stream/wire.js").Label} label
 * @param {number} pixelRatio
 */
export function drawPlate(pen, { text, color: [red, green, blue, alpha] }, pixelRatio) {
  setFont(pen);
  const lines = wrap(pen, text).slice(0, MOST_WRAPPED_LINES);
  const textWidth = Math.max(TIP, ...lines.map((line) => pen.measureText(line).width));
  const width = 2 * Math.ceil(textWidth / 2 + PADDING_X);
  const height = lines.length * LINE_HEIGHT + 2 * PADDING_Y + TIP;
  // This clears the canvas, and the pen's state with it.
  pen.canvas.width = Math.ceil(width * pixelRatio);
  pen.canvas.height = Math.ceil(height * pixelRatio);
  pen.scale(pixelRatio, pixelRatio);
  pen.fillStyle = "#80858c";
  fill(pen, width, height, 0);
  pen.fillStyle = isLight([red, green, blue]) ? "#14171c" : "#f7f8fa";
  fill(pen, width, height, 1);
  setFont(pen);
  pen.textAlign = "center";
  pen.fillStyle = `rgb(${[red, green, blue].map((linear) => 255 * toSrgb(linear)).join(" ")} / ${alpha})`;
  for (const [i, line] of lines.entries()) {
    // In an isolate, the text's first letter decides which way it runs.
    pen.fillText(`\u2068${line}\u2069`, width / 2, PADDING_Y + i * LINE_HEIGHT + BASELINE);
  }
}

/**
 * Unhinted and without kerning, as Java sets it.
 *
 * @param {Pen} pen
 */
function setFont(pen) {
  pen.font = FONT;
  pen.textRendering = "geometricPrecision";
  pen.fontKerning = "none";
}

/**
 * @param {Pen} pen
 * @param {number} width
 * @param {number} height
 * @param {number} inset
 */
function fill(pen, width, height, inset) {
  pen.beginPath();
  pen.roundRect(inset, inset, width - 2 * inset, height - TIP - 2 * inset, CORNER_RADIUS - inset);
  pen.fill();
  const base = height - TIP - 1 - inset;
  const reach = TIP + 1;
  pen.beginPath();
  pen.moveTo(width / 2 - reach, base);
  pen.lineTo(width / 2, base + reach);
  pen.lineTo(width / 2 + reach, base);
  pen.fill();
}

/**
 * Breaks lines before words, and within a word that is too long for a line of its own.
 *
 * @param {Pen} pen
 * @param {string} text
 */
function wrap(pen, text) {
  const fits = (/** @type {string} */ line) => pen.measureText(line.trimEnd()).width <= WIDEST_LINE;
  const paragraphs = text.replace(/(\r\n|\r|\n)$/, "").split(/\r\n|\r|\n/);
  return paragraphs.flatMap((paragraph) => {
    const plain = paragraph.replace(/\p{Cc}/gu, " ");
    const pieces = fits(plain) ? [plain] : words(plain).flatMap((word) => (fits(word) ? [word] : letters(word)));
    const lines = [""];
    for (const piece of pieces) {
      const longer = lines[lines.length - 1] + piece;
      if (fits(longer)) {
        lines[lines.length - 1] = longer;
      } else {
        lines.push(piece);
      }
    }
    return lines.map((line) => line.trimEnd());
  });
}

/**
 * Each with the spaces and punctuation that follow it.
 *
 * @param {string} text
 */
function words(text) {
  const starts = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)]
    .filter(({ index, isWordLike }) => index === 0 || isWordLike)
    .map(({ index }) => index);
  return starts.map((start, i) => text.slice(start, starts[i + 1]));
}

/** @param {string} word */
function letters(word) {
  return [...new Intl.Segmenter().segment(word)].map(({ segment }) => segment);
}
