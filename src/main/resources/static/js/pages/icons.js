import { html, svg } from "./dom.js";

/** @type {(x: number, y: number, r: number) => string} */
const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const CUBE = "M10 2.5l6.5 3.5v8L10 17.5 3.5 14V6zM3.5 6L10 9.5 16.5 6M10 9.5v8";
const EYE = "M2 10q3.5-5.5 8-5.5T18 10q-3.5 5.5-8 5.5T2 10";

/** Strokes on a square of 20. */
const PATHS = {
  select: "M5 3l11 6.5-5 1.5-2.5 5z",
  move: "M10 2v16M2 10h16M7.5 4.5L10 2l2.5 2.5M7.5 15.5L10 18l2.5-2.5M4.5 7.5L2 10l2.5 2.5M15.5 7.5L18 10l-2.5 2.5",
  rotate: "M16.5 10.5a6.5 6.5 0 1 1-1.2-4.3M16 2.5v4h-4",
  scale: "M3 11h6v6H3zM9 11l8-8M12 3h5v5M3 7V3h4M17 13v4h-4",
  local: "M8 12V3M8 12l9 2M8 12l-5 5M6 5l2-2 2 2",
  undo: "M7 4L3 8l4 4M3 8h9.5a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H7.5a4 4 0 0 0 0 8H11",
  frame: `M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4${circle(10, 10, 2)}`,
  camera: "M2.5 5.5h10v9h-10zM12.5 9l5-3v8l-5-3",
  follow: `${circle(10, 10, 5)}M10 2v5M10 13v5M2 10h5M13 10h5`,
  outliner: "M3 4h9M5 4v12h2M5 10h2M10 10h7M10 16h7",
  culling: "M2.5 10L17 3.5v13zM11 6.2v7.6",
  history: `${circle(10, 10, 7)}M10 6v4l3 2`,
  more: `${circle(4, 10, 0.7)}${circle(10, 10, 0.7)}${circle(16, 10, 0.7)}`,
  picture: `M3 4h14v12H3zM3 14l4.5-4 4 3.5 2-1.5 3.5 3${circle(13, 8, 0.8)}`,
  upload: "M10 13V3M6 7l4-4 4 4M3 13v4h14v-4",
  link: "M8 12l4-4M9 5.5l1-1a3.9 3.9 0 0 1 5.5 5.5l-1 1M11 14.5l-1 1A3.9 3.9 0 0 1 4.5 10l1-1",
  share: `${circle(5, 10, 2)}${circle(15, 4.5, 2)}${circle(15, 15.5, 2)}M6.8 9l6.4-3.5M6.8 11l6.4 3.5`,
  theme: `${circle(10, 10, 7)}M10 3v14M10 7h6M10 10h7M10 13h6`,
  help: `${circle(10, 10, 7.5)}M7.8 8a2.2 2.2 0 1 1 3.2 2q-1 .5-1 1.5M10 14v.1`,
  terminal: "M4 6l4 4-4 4M10 15h6",
  trash: "M3.5 5.5h13M8 5.5V3h4v2.5M5 5.5L6 17h8l1-11.5",
  add: "M10 4v12M4 10h12",
  duplicate: "M7 7h10v10H7zM13 4V3H3v10h1",
  close: "M5 5l10 10M15 5L5 15",
  fold: "M8 6l4 4-4 4",
  play: "M6 4l10 6-10 6z",
  pause: "M7 4v12M13 4v12",
  shown: EYE + circle(10, 10, 2),
  hidden: `${EYE}M4 17L16 3`,
  mesh: CUBE,
  model: `${CUBE}M6.7 4.3l6.6 3.4v3`,
  group: "M2.5 4.5H8l1.5 2h8v9h-15z",
  light: `${circle(10, 10, 3)}M10 2v2M10 16v2M2 10h2M16 10h2M4.5 4.5l1.2 1.2M14.3 14.3l1.2 1.2M4.5 15.5l1.2-1.2M14.3 5.7l1.2-1.2`,
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}

/**
 * @param {Element} holder of one icon
 * @param {IconName} name
 */
export function changeIcon(holder, name) {
  holder.querySelector("path")?.setAttribute("d", PATHS[name]);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => void} pressed
 */
export function iconButton(name, label, pressed) {
  const button = html("button", { type: "button", class: "square", "aria-label": label, title: label }, icon(name));
  button.addEventListener("click", pressed);
  return button;
}
