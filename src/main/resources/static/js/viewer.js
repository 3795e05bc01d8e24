import { attachGestures } from "./camera/gestures.js";
import { Rig } from "./camera/rig.js";
import { Painter } from "./gl/painter.js";
import { Stage } from "./gl/stage.js";
import { pictureSize } from "./picture-size.js";
import { Connection } from "./stream/connection.js";
import { DrawList } from "./stream/draw-list.js";
import { VacancyCheck } from "./stream/vacancy.js";

/**
 * @typedef {object} ViewerStatus
 * @property {"connecting" | "live" | "reconnecting"} connection
 * @property {import("./stream/vacancy.js").Vacancy} vacancy
 * @property {string | null} problem
 * @property {boolean} loading
 * @property {boolean} orthographic
 * @property {number} items
 * @property {boolean} truncated
 */

/**
 * @typedef {object} ViewerOptions
 * @property {HTMLCanvasElement} canvas
 * @property {WebGL2RenderingContext} gl
 * @property {import("./gl/programs.js").ShaderSources} shaders
 * @property {string} scene
 * @property {import("./stream/wire.js").ViewParameters} parameters
 * @property {boolean} antialias
 * @property {(status: ViewerStatus) => void} report
 */

/** Shows a scene's stream on a canvas. All work waits for the next animation frame, and none is asked for in vain. */
export class Viewer {
  #options;
  #list = new DrawList();
  #connection;
  #vacancyCheck;
  /** @type {{painter: Painter, stage: Stage} | null} null while the context is lost */
  #graphics = null;

  #scheduled = false;
  #everConnected = false;
  /** Whether the list is from the current connection. */
  #current = false;
  #unacknowledged = false;
  #lastRequest = "";
  /** @type {ViewerStatus["vacancy"]} */
  #vacancy = null;
  /** @type {string | null} */
  #problem = null;

  /** @param {ViewerOptions} options */
  constructor(options) {
    const { canvas, scene, parameters } = options;
    this.#options = options;
    this.rig = new Rig(parameters, () => this.#schedule());
    this.#vacancyCheck = new VacancyCheck(scene, (vacancy) => this.#setVacancy(vacancy));
    this.#connection = new Connection(scene, {
      opened: () => this.#opened(),
      closed: () => this.#closed(),
      frame: (frame) => this.#receive(frame),
      refused: (detail) => this.#complain(detail),
    });
    this.#startGraphics();
    attachGestures(canvas, this.rig);
    new ResizeObserver(() => this.#schedule()).observe(canvas);
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this the browser never restores the context.
      event.preventDefault();
      this.#graphics?.stage.abandon();
      this.#graphics = null;
      this.#schedule();
    });
    canvas.addEventListener("webglcontextrestored", () => this.#startGraphics());
  }

  /** Fits the scene into the picture again. */
  frame() {
    this.rig.frame();
    this.#lastRequest = "";
    this.#schedule();
  }

  #startGraphics() {
    const { gl, shaders, scene, antialias } = this.#options;
    const stage = new Stage(gl, scene, {
      changed: () => this.#schedule(),
      unusable: (error) => this.#complain(`A mesh or image could not be shown. ${error}`),
    });
    for (const item of this.#list.items.values()) {
      stage.changed(item);
    }
    this.#graphics = { painter: new Painter(gl, shaders, antialias), stage };
    this.#schedule();
  }

  #opened() {
    this.#everConnected = true;
    this.#lastRequest = "";
    this.#vacancyCheck.ask();
    this.#schedule();
  }

  #closed() {
    this.#current = false;
    this.#unacknowledged = false;
    this.#vacancyCheck.cancel();
    this.rig.hold();
    this.#schedule();
  }

  /** @param {ArrayBuffer} frame */
  #receive(frame) {
    const list = this.#list;
    const before = { camera: list.setup?.camera, revision: list.revision, items: list.items.size };
    list.apply(frame, this.#graphics?.stage ?? null);
    if (list.setup) {
      this.rig.serve(list.setup, list.items.size > 0);
    }
    if (list.setup?.camera !== before.camera) {
      this.#problem = null;
    }
    if (list.items.size > 0) {
      this.#vacancyCheck.cancel();
      this.#vacancy = null;
    } else if (!this.#current || before.items > 0 || list.revision !== before.revision) {
      this.#vacancyCheck.ask();
    }
    this.#current = true;
    this.#unacknowledged = true;
    this.#schedule();
  }

  /** @param {ViewerStatus["vacancy"]} vacancy */
  #setVacancy(vacancy) {
    if (vacancy === this.#vacancy) {
      return;
    }
    this.#vacancy = vacancy;
    if (vacancy === "missing") {
      // A server that came back without the scene sends no frame to take the old picture away.
      this.#list.clear(this.#graphics?.stage ?? null);
    }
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

  #update() {
    const { size, surface } = pictureSize(this.#options.canvas, this.#options.parameters, this.rig.fixedShape);
    const request = { type: "view", ...this.rig.request(size) };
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
    this.#options.report(this.#status());
  }

  /**
   * @param {import("./camera/rig.js").Size} size
   * @param {import("./gl/painter.js").Surface} surface
   */
  #draw(size, surface) {
    const { dataset } = this.#options.canvas;
    const { setup, revision } = this.#list;
    delete dataset.revision;
    if (!this.#graphics || !setup) {
      return;
    }
    const { painter, stage } = this.#graphics;
    const { view, settled } = this.rig.view(setup, size);
    stage.takeArrivals();
    painter.paint(stage.batches, view, setup, surface);
    dataset.drawn = "";
    if (settled && this.#current && !stage.isLoading) {
      dataset.revision = String(revision);
    }
  }

  /** @returns {ViewerStatus} */
  #status() {
    const offline = this.#everConnected ? "reconnecting" : "connecting";
    return {
      connection: this.#connection.isOpen ? "live" : offline,
      vacancy: this.#vacancy,
      problem: this.#graphics ? this.#problem : "The graphics context was lost. Waiting for the browser to restore it.",
      loading: this.#graphics?.stage.isLoading ?? false,
      orthographic: this.rig.isOrthographic,
      items: this.#list.items.size,
      truncated: this.#list.truncated,
    };
  }
}
