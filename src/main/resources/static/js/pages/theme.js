// The pages follow the system's light or dark until the user chooses.

import { recall, remember } from "./preferences.js";

const root = document.documentElement;
root.dataset.theme = recall("theme") ?? "";

export function toggleTheme() {
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  remember("theme", root.dataset.theme);
}
