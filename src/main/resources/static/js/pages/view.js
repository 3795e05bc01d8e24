import { viewParameters } from "../camera/query.js";
import { openContext } from "../gl/painter.js";
import { loadShaders } from "../gl/programs.js";
import { Viewer } from "../viewer.js";
import { find, instantiate } from "./dom.js";
import { Hud } from "./hud.js";
import { attachKeys } from "./keys.js";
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
  const [shaders] = await Promise.all([loadShaders(), signedIn()]);
  const hud = query.get("ui") === "0" ? null : new Hud(scene);
  const viewer = new Viewer({
    canvas,
    gl,
    shaders,
    scene,
    parameters: viewParameters(query),
    antialias: query.get("antialias") !== "false",
    report: hud ? (status) => hud.show(status) : warnOfProblems(),
  });
  hud?.control(viewer);
  attachKeys(viewer);
}

/** A bare canvas has nowhere to show a problem but the console. */
function warnOfProblems() {
  /** @type {string | null} */
  let last = null;
  return (/** @type {import("../viewer.js").ViewerStatus} */ { problem }) => {
    if (problem && problem !== last) {
      console.warn(problem);
    }
    last = problem;
  };
}

start().catch((error) => {
  const notice = instantiate("#failure");
  find(notice, "p", HTMLElement).textContent = error.message;
  document.body.append(notice);
});
