import { attachGestures } from "./camera/gestures.js";
import { Rig } from "./camera/rig.js";
import { Screen } from "./camera/screen.js";
import { budgetAfterLoss } from "./gl/budget.js";
import { LookAssignment } from "./gl/look-assignment.js";
import { Painter } from "./gl/painter.js";
import { difference } from "./math.js";
import { SketchPass } from "./overlay/sketch-pass.js";
import { pictureSize } from "./picture-size.js";
import { isPast, SceneApi } from "./scene-api.js";
import { AdaptiveDetail } from "./stream/adaptive-detail.js";
import { Connection } from "./stream/connection.js";
import { DrawList, nodeOf } from "./stream/draw-list.js";
import { EmptySceneCheck } from "./stream/empty-scene-check.js";
import { Ticks } from "./stream/ticks.js";

/**
 * @typedef {object} ViewerStatus
 * @property {"connecting" | "live" | "reconnecting"} connection
 * @property {import("./stream/empty-scene-check.js").EmptyReason} emptyReason
 * @property {string | null} problem
 * @property {boolean} loading
 * @property {boolean} cramped whether meshes are left out or images shrunk, for want of GPU memory
 * @property {number | null} revision null unless the scene is known to be there
 * @property {Picture | null} picture null while nothing can be drawn
 */

/**
 * @typedef {object} Picture
 * @property {DrawList} list
 * @property {import("./stream/wire.js").Setup} setup
 * @property {Screen} screen
 * @property {import("./gl/painter.js").Surface} surface
 
 */

/** @typedef {{maxItems?: number, occlusion?: boolean, portals?: boolean, everyRevision?: boolean, show?: string | string[], clip?: number[][]}} Extras of the view, beside the camera */

/**
 * What a page adds to a viewer.
 *
 * @typedef {object} ViewerListener
 * @property {(status: ViewerStatus) => void} updated
 * @property {(event: PointerEvent) => void} clicked
 * @property {(setup: import("./stream/wire.js").Setup) => import("./overlay/sketch-pass.js").Sketch[]} sketches
 */

/**
 * @typedef {object} ViewerOptions
 * @property {HTMLCanvasElement} canvas
 * @property {WebGL2RenderingContext} gl
 * @property {import("./gl/programs.js").ShaderSources} shaders
 * @property {string} scene
 * @property {import("./stream/wire.js").ViewParameters} parameters
 * @property {boolean} antialias
 * @property {number} budget of GPU memory, in bytes
 * @property {boolean} coarseFirst whether the first picture may have simpler meshes
 */

/** After a refusal with one of these statuses the server tries the view again by itself. */
const PASSING = [413, 429, 503];

/** Shows a scene's stream on a canvas. All work waits for the next animation frame, and none is asked for in vain. */
export class Viewer {
  /** @type {Partial<ViewerListener>} */
  listener = {};
  /** The bytes and pictures since the page was opened, and what the last picture took. */
  meters = { bytes: 0, pictures: 0, pictureMs: 0, drawCalls: 0 };

  #list = new DrawList();
  #connection;
  #emptyCheck;
  #adaptiveDetail;
  #budget;
  /** @type {{painter: Painter, stage: LookAssignment, sketchPass: SketchPass} | null} null while the context is lost */
  #graphics = null;

  #ticks = new Ticks();
  #scheduled = false;
  /** @type {number | null} when the last update began, if it asked for the next at once */
  #glidingSince = null;
  #everConnected = false;
  /** Whether the list is from the current connection. */
  #current = false;
  #unacknowledged = false;
  #hasScene = false;
  #lastRequest = "";
  /** @type {ViewerStatus["emptyReason"]} */
  #emptyReason = null;
  /** @type {string | null} */
  #problem = null;
  /** @type {{detail: string, lasts: boolean} | null} why the server sends no frames for the view; the next frame ends it */
  #refusal = null;
  /** @type {Picture | null} */
  #picture = null;
  /** @type {import("./scene-api.js").Moment} */
  #moment;
  /** @type {Extras} */
  #extras;
  /** @type {string | null} */
  #watched = null;
  /** @type {{node: string, at: number[] | null} | null} */
  #followed = null;

  /** @param {ViewerOptions} options */
  constructor(options) {
    const { canvas, scene } = options;
    const { revision, at, time, maxItems, occlusion, portals, show, clip, ...parameters } = options.parameters;
    this.options = options;
    this.#budget = options.budget;
    this.#moment = /** @type {import("./scene-api.js").Moment} */ ({ revision, at, time });
    this.#extras = /** @type {Extras} */ ({ maxItems, occlusion, portals, show, clip });
    this.#adaptiveDetail = new AdaptiveDetail(parameters, options.coarseFirst);
    this.api = new SceneApi(scene);
    this.rig = new Rig(parameters, () => this.#schedule());
    this.#emptyCheck = new EmptySceneCheck(scene, (emptyReason) => this.#setEmptyReason(emptyReason));
    this.#connection = new Connection(scene, {
      opened: () => this.#opened(),
      closed: () => this.#closed(),
      frame: (frame) => this.#receive(frame),
      doubted: () => this.#schedule(),
      refused: (detail, status) => this.#refused(detail, status),
    });
    this.#startGraphics();
    attachGestures(canvas, this.rig, (event) => this.listener.clicked?.(event));
    new ResizeObserver(() => this.#schedule()).observe(canvas);
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this the browser never restores the context.
      event.preventDefault();
      this.#budget = budgetAfterLoss(this.#budget, this.#graphics?.stage.bytes ?? 0);
      this.#graphics?.stage.abandon();
      this.#graphics = null;
      this.#schedule();
    });
    canvas.addEventListener("webglcontextrestored", () => this.#startGraphics());
  }

  /** The revision and time that are shown. */
  get moment() {
    return this.#moment;
  }

  /** Where the meshes and images of the items are to be had. */
  get source() {
    return { scene: this.options.scene, revision: this.#list.revision, isPast: isPast(this.#moment) };
  }

  get extras() {
    return this.#extras;
  }

  get hasScene() {
    return this.#hasScene;
  }

  /** The node that the camera moves with. */
  get followed() {
    return this.#followed?.node ?? null;
  }

  /** Where that node was when the camera last moved with it. */
  get followedAt() {
    return this.#followed?.at ?? null;
  }

  get size() {
    return this.#measure().size;
  }

  /** The view parameters of exactly what is on the screen. */
  get shownView() {
    const { show, clip } = this.#extras;
    return { ...this.rig.shown(this.size), ...this.#moment, time: this.#list.time, show, clip };
  }

  /** @param {import("./scene-api.js").Moment} moment */
  visit(moment) {
    this.#moment = moment;
    this.#askAnew();
  }

  /** @param {Extras} changes */
  adjust(changes) {
    this.#extras = { ...this.#extras, ...changes };
    this.#askAnew();
  }

  /** @param {"collision" | "navmesh"} name of what a view has only on request */
  shows(name) {
    return [this.#extras.show].flat().includes(name);
  }

  /** @param {"collision" | "navmesh"} name */
  toggleShown(name) {
    const others = [this.#extras.show ?? []].flat().filter((shown) => shown !== name);
    const show = this.shows(name) ? others : [...others, name];
    this.adjust({ show: show.length > 1 ? show : show[0] });
  }

  /** @param {import("./api.js").Bounds} bounds */
  frame(bounds) {
    const { width, height } = this.size;
    this.rig.frame(bounds, width / height);
  }

  /** @param {string} id */
  async frameNode(id) {
    const world = (await this.api.node(id, this.#moment))?.world;
    if (world) {
      this.frame(world.bounds ?? { min: world.position, max: world.position });
    }
  }

  /** @param {string} camera a node's id */
  lookThrough(camera) {
    this.#followed = null;
    this.rig.lookThrough(camera);
  }

  async frameAll() {
    const bounds = this.#hasScene && (await this.api.summary(this.#moment)).bounds;
    if (bounds) {
      this.frame(bounds);
    }
  }

  /** @param {string | null} node one whose world matrix is to come with each frame */
  watch(node) {
    this.#watched = node;
    this.#askAnew();
  }

  /**
   * @param {string | null} node
   * @param {number[] | null} at where it was for the camera as it stands; without that, the camera turns to it
   */
  follow(node, at = null) {
    this.#followed = node === null ? null : { node, at };
    this.#keepUp();
    this.#askAnew();
  }

  /** @param {string} node one that is watched or followed */
  worldOf(node) {
    return this.#list.setup?.watched?.find((watched) => watched.node === node)?.world;
  }

  /**
   * Asks the server what lies at a place in the window.
   *
   * @param {import("./camera/screen.js").Spot} spot
   */
  async pick(spot) {
    const pixel = this.#picture?.screen.pixel(spot);
    const all = this.rig.isFrozen || undefined;
    const hits = pixel && this.#hasScene ? await this.api.pick({ ...this.shownView, ...pixel, all }) : [];
    // Of all that the ray meets, the picture has only what was kept for the frozen view.
    const drawn =
      all && new Set([...this.#list.items.values()].flatMap((item) => (item.look.shadowOnly ? [] : nodeOf(item.key))));
    return hits.find(({ node }) => !drawn || drawn.has(node)) ?? null;
  }

  /** Draws again, if that would change the picture, and tells the listener. */
  refresh() {
    this.#schedule();
  }

  #askAnew() {
    this.rig.hold();
    this.#schedule();
  }

  #keepUp() {
    const followed = this.#followed;
    const place = followed && this.worldOf(followed.node)?.slice(12, 15);
    if (!followed || !place) {
      return;
    }
    if (followed.at) {
      this.rig.carry(difference(place, followed.at));
    } else {
      this.rig.centerOn(place);
    }
    followed.at = place;
  }

  #startGraphics() {
    const { gl, shaders, antialias } = this.options;
    const stage = new LookAssignment(gl, () => this.source, this.#budget, {
      changed: () => this.#schedule(),
      unusable: (error) => this.#complain(`A mesh or image could not be shown. ${error}`),
    });
    for (const item of this.#list.items.values()) {
      stage.changed(item);
    }
    this.#graphics = { painter: new Painter(gl, shaders, antialias), stage, sketchPass: new SketchPass(gl) };
    this.#schedule();
  }

  #opened() {
    this.#everConnected = true;
    this.#lastRequest = "";
    this.#emptyCheck.ask();
    this.#schedule();
  }

  #closed() {
    this.#hasScene = false;
    this.#current = false;
    this.#unacknowledged = false;
    this.#emptyCheck.cancel();
    this.rig.hold();
    this.#schedule();
  }

  /** @param {ArrayBuffer} frame */
  #receive(frame) {
    const list = this.#list;
    const before = { camera: list.setup?.camera, revision: list.revision, items: list.items.size };
    this.meters.bytes += frame.byteLength;
    list.apply(frame, this.#graphics?.stage ?? null);
    this.#adaptiveDetail.received(list);
    if (list.setup) {
      this.rig.serve(list.setup, list.items.size > 0);
      this.#keepUp();
    }
    this.#refusal = null;
    if (list.setup?.camera !== before.camera || list.revision !== before.revision) {
      this.#problem = null;
    }
    // A deletion looks like this. If it was none, the check will say so.
    this.#hasScene = !(this.#hasScene && list.wasReset && list.items.size === 0);
    if (list.items.size > 0) {
      this.#emptyCheck.cancel();
      this.#emptyReason = null;
    } else if (list.wasReset || before.items > 0 || list.revision !== before.revision) {
      this.#emptyCheck.ask();
    }
    this.#current = true;
    this.#unacknowledged = true;
    this.#schedule();
  }

  /** @param {ViewerStatus["emptyReason"]} emptyReason */
  #setEmptyReason(emptyReason) {
    const hasScene = this.#current && emptyReason !== "missing";
    if (emptyReason === this.#emptyReason && hasScene === this.#hasScene) {
      return;
    }
    this.#hasScene = hasScene;
    this.#emptyReason = emptyReason;
    if (emptyReason === "missing") {
      this.#refusal = null;
      // A server that came back without the scene sends no frame to take the old picture away.
      this.#list.clear(this.#graphics?.stage ?? null);
    }
    this.#schedule();
  }

  /**
   * @param {string} detail
   * @param {number} status
   */
  #refused(detail, status) {
    this.#refusal = { detail, lasts: !PASSING.includes(status) };
    this.#emptyCheck.ask();
    this.#schedule();
  }

  /** @param {string} problem */
  #complain(problem) {
    this.#problem = problem;
    this.#schedule();
  }

  #schedule() {
    if (!this.#scheduled) {
      this.#scheduled = true;
      requestAnimationFrame(() => {
        this.#scheduled = false;
        this.#update();
      });
    }
  }

  #measure() {
    return pictureSize(this.options.canvas, this.options.parameters, this.rig.fixedShape);
  }

  /**
   * All that the server is told of the view.
   *
   * @param {import("./camera/rig.js").Size} size
   */
  #viewMessage(size) {
    const watch = [...new Set([this.#watched, this.followed])].filter((node) => node !== null);
    const { isMoving, isFrozen, widening } = this.rig;
    const hurries = isMoving && !isFrozen;
    const thresholds = this.#adaptiveDetail.thresholds(hurries, widening);
    const maxItems = this.#adaptiveDetail.budget(hurries, this.#extras.maxItems);
    const view = { ...this.rig.request(size), ...thresholds, ...this.#extras, maxItems, ...this.#moment };
    return { type: "view", ...view, ...(watch.length > 0 && { watch }) };
  }

  #update() {
    const start = performance.now();
    if (this.#glidingSince !== null && !this.rig.isFrozen) {
      this.#adaptiveDetail.timed(start - this.#glidingSince, this.#list);
    }
    this.#glidingSince = this.rig.advance() ? start : null;
    const { size, surface } = this.#measure();
    const request = this.#viewMessage(size);
    if (JSON.stringify(request) !== this.#lastRequest) {
      this.#lastRequest = JSON.stringify(request);
      this.#connection.send(request);
    }
    try {
      this.#draw(size, surface);
    } catch (error) {
      this.#problem = `The scene could not be drawn. ${error}`;
    }
    // Only now, so that the server sends no faster than the page draws, and nothing to a hidden tab.
    if (this.#unacknowledged) {
      this.#unacknowledged = false;
      this.#connection.send({ type: "ack", frame: this.#list.frame });
    }
    this.listener.updated?.(this.#status());
  }

  /**
   * @param {import("./camera/rig.js").Size} size
   * @param {import("./gl/painter.js").Surface} surface
   */
  #draw(size, surface) {
    const { canvas } = this.options;
    const { dataset } = canvas;
    const { setup, revision } = this.#list;
    delete dataset.revision;
    this.#picture = null;
    // The last picture is of another view or revision than the one that was refused.
    canvas.style.opacity = this.#refusal?.lasts ? "0" : "";
    if (!this.#graphics || !setup || this.#refusal?.lasts) {
      return;
    }
    const start = performance.now();
    const { painter, stage, sketchPass } = this.#graphics;
    const { view, settled } = this.rig.view(setup, size);
    stage.update(setup);
    const overlay = sketchPass.prepare(this.listener.sketches?.(setup) ?? [], view);
    if (painter.paint(stage.batches, view, setup, surface, overlay)) {
      this.meters.pictures++;
      this.meters.pictureMs = performance.now() - start;
      this.meters.drawCalls = painter.drawCalls;
    }
    const screen = new Screen(view, size, canvas.getBoundingClientRect());
    this.#picture = { list: this.#list, setup, screen, surface };
    dataset.drawn = "";
    if (this.#adaptiveDetail.drawn(this.#list, stage.isLoading)) {
      this.#askAnew();
    }
    if (painter.isInDoubt) {
      this.#schedule();
    }
    // While an animation plays, each picture may be replaced before it has been checked.
    const isPlaying = this.#ticks.isPlaying(`${revision} ${this.#lastRequest}`, this.#list.time);
    const isFinal = settled && (isPlaying || !painter.isInDoubt);
    if (isFinal && this.#current && !stage.isLoading && !this.#adaptiveDetail.hasThinned(this.#list)) {
      dataset.revision = String(revision);
    }
  }

  /** @returns {ViewerStatus} */
  #status() {
    const offline = this.#everConnected ? "reconnecting" : "connecting";
    return {
      connection: this.#connection.isLive ? "live" : offline,
      emptyReason: this.#emptyReason,
      problem: this.#graphics
        ? (this.#refusal?.detail ?? this.#problem)
        : "The graphics context was lost. Waiting for the browser to restore it.",
      loading: this.#graphics?.stage.isLoading ?? false,
      cramped: this.#graphics?.stage.isCramped ?? false,
      revision: this.#hasScene ? this.#list.revision : null,
      picture: this.#picture,
    };
  }
}
