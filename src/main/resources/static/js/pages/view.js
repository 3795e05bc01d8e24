import { followAsLinked, viewParameters } from "../camera/query.js";
import { memoryBudget } from "../gl/budget.js";
import { openContext } from "../gl/painter.js";
import { loadShaders } from "../gl/programs.js";
import { ignoreRefusal } from "../refresher.js";
import { Viewer } from "../viewer.js";
import { reportClick } from "../work/clicks.js";
import { find, instantiate } from "./dom.js";
import { attachKeys, cameraKeys } from "./keys.js";
import { signedIn } from "./sign-in.js";

async function start() {
  const scene = decodeURIComponent(location.pathname.slice(location.pathname.lastIndexOf("/") + 1));
  const query = new URLSearchParams(location.search);
  document.title = `${scene} · Diorama`;

  const canvas = find(document, "canvas", HTMLCanvasElement);
  const gl = openContext(canvas);
  if (!gl) {
    throw new Error("This browser has no WebGL2, or has it turned off.");
  }
  const isBare = query.get("ui") === "0";
  const [shaders, workspace] = await Promise.all([loadShaders(), isBare ? null : import("./workspace.js"), signedIn()]);
  const viewer = new Viewer({
    canvas,
    gl,
    shaders,
    scene,
    parameters: viewParameters(query),
    antialias: query.get("antialias") !== "false",
    budget: memoryBudget(query.get("memoryMiB")),
    coarseFirst: !isBare,
  });
  if (workspace) {
    workspace.openWorkspace(viewer, canvas);
  } else {
    followAsLinked(viewer, query);
    leaveBare(viewer);
    if (query.get("controls") === "1") {
      await addControls(viewer);
    }
  }
}

/**
 * A bare canvas has nowhere to show a problem but the console.
 *
 * @param {Viewer} viewer
 */
function leaveBare(viewer) {
  /** @type {string | null} */
  let last = null;
  viewer.listener = {
    clicked: (event) => reportClick(viewer, event).catch(ignoreRefusal),
    updated({ problem, cramped }) {
      const warning = problem ?? (cramped ? "Meshes are left out or images shrunk: raise 'memoryMiB'." : null);
      if (warning && warning !== last) {
        console.warn(warning);
      }
      last = warning;
    },
  };
  attachKeys(cameraKeys(viewer), ignoreRefusal);
}

/** @param {Viewer} viewer */
async function addControls(viewer) {
  const panel = new (await import("../controls/panel.js")).ControlPanel(viewer);
  const bare = viewer.listener;
  viewer.listener = {
    ...bare,
    updated(status) {
      bare.updated?.(status);
      panel.update(status);
    },
  };
  document.body.append(panel.element);
}

start().catch((error) => {
  const notice = instantiate("#failure");
  find(notice, "p", HTMLElement).textContent = error.message;
  document.body.append(notice);
});
