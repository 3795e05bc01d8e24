import { getStatus, listScenes } from "../api.js";
import { sleep } from "../timing.js";
import { acceptDrops } from "../upload/drop.js";
import { arrange, find, setText } from "./dom.js";
import { showFirstCommand } from "./first-command.js";
import { iconButton } from "./icons.js";
import { createScene, openWithModels } from "./new-scene.js";
import { complain } from "./notices.js";
import { SceneCard } from "./scene-card.js";
import { isTokenRequired, mayWrite, signedIn, signOutEverywhere } from "./sign-in.js";
import { toggleTheme } from "./theme.js";
import { Trash } from "./trash.js";

const REFRESH_MS = 2000;

const list = find(document, ".scenes", HTMLElement);
const note = find(document, ".note", HTMLElement);
const newScene = find(document, ".new-scene", HTMLButtonElement);
/** @type {Map<string, SceneCard>} */
const cards = new Map();
const trash = new Trash(find(document, ".trash", HTMLElement), refresh);

async function refresh() {
  const [scenes, { version, renderer }] = await Promise.all([listScenes(), getStatus(), trash.refresh()]);
  newScene.hidden = !mayWrite();
  find(document, ".start", HTMLElement).hidden = !mayWrite();
  const ids = new Set(scenes.map(({ id }) => id));
  for (const [id, card] of cards) {
    if (!ids.has(id)) {
      card.remove();
      cards.delete(id);
    }
  }
  const elements = scenes.map((scene) => {
    const card = cards.get(scene.id) ?? new SceneCard(scene.id, refresh);
    cards.set(scene.id, card);
    card.update(scene, renderer.available);
    return card.element;
  });
  arrange(list, elements);
  setText(note, scenes.length === 0 ? "There are no scenes yet." : "");
  const pictures = renderer.available
    ? `Pictures are drawn by ${renderer.name}.`
    : (renderer.problem ?? "Pictures cannot be rendered on this server.");
  setText(find(document, "footer", HTMLElement), `Diorama ${version}. ${pictures}`);
}

await signedIn();
const signOut = find(document, ".sign-out", HTMLButtonElement);
signOut.hidden = !isTokenRequired();
signOut.addEventListener("click", signOutEverywhere);
showFirstCommand(document, "demo");
find(document, "body > header", HTMLElement).append(iconButton("theme", "Light or dark", toggleTheme));
newScene.addEventListener("click", () => createScene().catch(complain));
acceptDrops(() => (mayWrite() ? "Drop a model to open it in a new scene" : null), openWithModels);
for (;;) {
  await refresh().catch(() => setText(note, "The server cannot be reached. Trying again…"));
  await sleep(REFRESH_MS);
  // A hidden tab gets no animation frames, and so asks for nothing.
  await new Promise(requestAnimationFrame);
  await signedIn();
}
