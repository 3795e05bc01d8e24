import { viewerUrl } from "../api.js";
import { SHARED } from "../credential.js";
import { counted, find, setAttributes, setText } from "../pages/dom.js";
import { showFirstCommand } from "../pages/first-command.js";
import { mayWrite } from "../pages/sign-in.js";

const CONNECTIONS = { connecting: "Connecting…", live: "Live", reconnecting: "Reconnecting…", past: "History" };
/** Once the scene is there, shorter loads go unmentioned: a live feed would make the note flicker. */
const LONG_LOAD_MS = 700;
const EMPTY_TITLES = {
  missing: "This scene does not exist yet",
  deleted: "This scene has been deleted",
  empty: "This scene has nothing to draw",
};

/** The scene's name, and the state of things. */
export class StatusDisplay {
  #root;
  #workspace;
  #hasExisted = false;
  #hasLoaded = false;
  /** @type {number | null} */
  #loadingSince = null;

  /**
   * @param {HTMLElement} root
   * @param {import("../work/workspace-state.js").WorkspaceState} workspace
   */
  constructor(root, workspace) {
    const { viewer, scene } = workspace;
    this.#root = root;
    this.#workspace = workspace;
    setText(this.#part(".scene-name"), viewer.api.id);
    setAttributes(this.#part(".problem a"), { href: viewerUrl(viewer.api.id).href });
    if (SHARED !== null) {
      setAttributes(this.#part(".brand"), { href: null, title: null });
    }
    showFirstCommand(root, viewer.api.id);
    this.#part(".mode button").addEventListener("click", () => this.#mode()?.leave());
    scene.updated.on(() => this.#show());
  }

  /** What has hold of clicks or of the camera. */
  #mode() {
    const { viewer, pointTool } = this.#workspace;
    const { rig, followed } = viewer;
    if (pointTool) {
      return { text: pointTool.caption, leave: () => this.#workspace.use(null) };
    }
    if (rig.isFrozen) {
      return { text: "The server culls for the frozen view", leave: () => rig.thaw() };
    }
    if (rig.camera !== undefined) {
      return { text: `Looking through ${rig.camera}`, leave: () => rig.stepOut() };
    }
    return followed === null ? null : { text: `Following ${followed}`, leave: () => viewer.follow(null) };
  }

  #show() {
    const { scene, guides } = this.#workspace;
    const { connection, emptyReason, problem, loading, cramped, picture, revision } = scene.status;
    this.#hasExisted ||= revision !== null;
    const state = connection === "live" && !scene.isLive ? "past" : connection;
    setAttributes(this.#root, { "data-state": state });
    setText(this.#part(".connection"), CONNECTIONS[state]);
    setAttributes(this.#part(".read-only"), { hidden: mayWrite() });

    const items = picture ? picture.list.items.size - picture.list.shadowCasters : 0;
    const notes = [
      `${counted(items, "item")} drawn`,
      picture?.list.truncated && `${picture.list.removed.budget.toLocaleString("en")} over budget`,
      picture?.list.pointsTruncated && "tiles coarser, within budget",
      picture?.list.lightsDropped && `${counted(picture.list.lightsDropped, "light")} left out`,
      cramped && "short of graphics memory",
      this.#isWorthTelling(loading, items) && "loading…",
    ];
    setText(this.#part(".count"), notes.filter(Boolean).join(" · "));
    setText(this.#part(".scale"), picture && guides.showsGrid ? `grid ${length(guides.grid.step)}` : "");

    setAttributes(this.#part(".empty-scene"), { hidden: emptyReason === null || !scene.isLive });
    setText(
      this.#part(".empty-scene h2"),
      EMPTY_TITLES[emptyReason === "missing" && this.#hasExisted ? "deleted" : (emptyReason ?? "empty")],
    );
    setAttributes(this.#part(".empty-scene .for-writers"), { hidden: !mayWrite() });
    setAttributes(this.#part(".problem"), { hidden: problem === null });
    setText(this.#part(".problem span"), problem ?? "");
    const mode = this.#mode();
    setAttributes(this.#part(".mode"), { hidden: !mode });
    setText(this.#part(".mode span"), mode?.text ?? "");
  }

  /**
   * @param {boolean} loading
   * @param {number} items
   */
  #isWorthTelling(loading, items) {
    if (!loading) {
      this.#hasLoaded ||= items > 0;
      this.#loadingSince = null;
      return false;
    }
    if (this.#loadingSince === null) {
      this.#loadingSince = performance.now();
      setTimeout(() => this.#show(), LONG_LOAD_MS + 1);
    }
    return !this.#hasLoaded || performance.now() - this.#loadingSince >= LONG_LOAD_MS;
  }

  /** @param {string} selector */
  #part(selector) {
    return find(this.#root, selector, HTMLElement);
  }
}

/** @param {number} metres */
function length(metres) {
  const [unit, size] =
    metres >= 1000 ? ["km", 1000] : metres >= 1 ? ["m", 1] : metres >= 0.01 ? ["cm", 0.01] : ["mm", 0.001];
  return `${Number((metres / size).toPrecision(3))} ${unit}`;
}
