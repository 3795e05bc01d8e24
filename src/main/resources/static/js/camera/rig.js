import { vec3 } from "../math.js";
import { axesOf, lensOf, orbited, panned, poseOf, withOtherProjection, zoomed } from "./orbit.js";
import { predictedView, servedView } from "./view.js";

/** @import { Setup, ViewParameters } from "../stream/wire.js" */
/** @import { Offset, Pose } from "./orbit.js" */

/** @typedef {{width: number, height: number}} Size */

/** While the camera moves, the server culls for a view this much wider, so that nothing pops in at the edges. */
const WIDENING = 1.3;
const STILL_AFTER_MS = 200;
const PLACEMENT = ["camera", "eye", "target", "up", "fovYDeg", "orthoHeight", "frame"];

/**
 * The viewer's camera. Until the user moves it, it is whatever the server makes of the first parameters. From then on
 * the page runs ahead with a pose of its own, and goes back to the server's matrices whenever the server has caught up.
 */
export class Rig {
  #parameters;
  #changed;
  /** @type {Setup | null} */
  #served = null;
  /** @type {Pose | null} */
  #pose = null;
  /** Runs while the camera is moving. */
  #stillTimer = 0;
  #hasSeenGeometry = false;
  #orthographicOnceFramed = false;

  /**
   * @param {ViewParameters} parameters
   * @param {() => void} changed
   */
  constructor(parameters, changed) {
    this.#parameters = parameters;
    this.#changed = changed;
  }

  get isOrthographic() {
    return this.#orthographicOnceFramed || (this.#pose ?? this.#served?.camera)?.orthoHeight !== undefined;
  }

  /** The shape that the picture must have, while it is a calibrated camera's. */
  get fixedShape() {
    return this.#pose ? undefined : this.#served?.camera.intrinsics;
  }

  /**
   * @param {Setup} setup
   * @param {boolean} hasItems
   */
  serve(setup, hasItems) {
    this.#served = setup;
    this.#hasSeenGeometry ||= hasItems;
    if (this.#orthographicOnceFramed && setup.camera.orthoHeight === undefined) {
      this.#orthographicOnceFramed = false;
      this.#pose = withOtherProjection(poseOf(setup));
    }
  }

  /** Keeps an automatically framed camera where it is, since a new stream would frame anew. */
  hold() {
    if (this.#framesItself && this.#served && this.#hasSeenGeometry) {
      this.#pose ??= poseOf(this.#served);
    }
  }

  /**
   * What to ask the server for.
   *
   * @param {Size} size
   * @returns {ViewParameters}
   */
  request({ width, height }) {
    if (!this.#pose) {
      return { ...this.#parameters, width, height };
    }
    const { eye, target, up } = this.#pose;
    const lens = lensOf(this.#pose, this.#stillTimer ? WIDENING : 1);
    return { ...without(this.#parameters, PLACEMENT), eye, target, up, ...lens, width, height };
  }

  /**
   * What to draw with, and whether that is the server's answer to the current request.
   *
   * @param {Setup} setup
   * @param {Size} size
   */
  view(setup, { width, height }) {
    const { camera } = setup;
    const settled = camera.width === width && camera.height === height && (!this.#pose || answers(camera, this.#pose));
    const view =
      settled || this.fixedShape
        ? servedView(setup)
        : predictedView(this.#pose ?? poseOf(setup), width / height, camera);
    return { view, settled };
  }

  /**
   * @param {number} yaw
   * @param {number} rise
   */
  orbit(yaw, rise) {
    const axis = this.#served?.settings.up === "z" ? [0, 0, 1] : [0, 1, 0];
    this.#move((pose) => orbited(pose, axis, yaw, rise));
  }

  /** @param {Offset} offset */
  pan(offset) {
    this.#move((pose) => panned(pose, offset));
  }

  /**
   * @param {number} factor
   * @param {Offset} point
   */
  zoom(factor, point) {
    this.#move((pose) => zoomed(pose, factor, point));
  }

  toggleProjection() {
    this.#move(withOtherProjection);
  }

  /** Leaves the camera to the server's framing, which only a perspective view can be fitted by. */
  frame() {
    this.#orthographicOnceFramed = this.isOrthographic;
    this.#parameters = without(this.#parameters, ["camera", "eye", "target", "up", "orthoHeight", "near", "far"]);
    this.#pose = null;
  }

  get #framesItself() {
    return !("camera" in this.#parameters || ("eye" in this.#parameters && "target" in this.#parameters));
  }

  /** @param {(pose: Pose) => Pose} change */
  #move(change) {
    // A drag over an empty scene must not cost the framing of the first thing that appears.
    if (!this.#served || (this.#framesItself && !this.#hasSeenGeometry)) {
      return;
    }
    this.#pose = change(this.#pose ?? poseOf(this.#served));
    this.#orthographicOnceFramed = false;
    clearTimeout(this.#stillTimer);
    this.#stillTimer = setTimeout(() => {
      this.#stillTimer = 0;
      this.#changed();
    }, STILL_AFTER_MS);
    this.#changed();
  }
}

/**
 * @param {Setup["camera"]} camera
 * @param {Pose} pose
 */
function answers(camera, pose) {
  const lens = lensOf(pose, 1);
  const [served, wanted] = [axesOf(camera), axesOf(pose)];
  return (
    camera.fovYDeg === lens.fovYDeg &&
    camera.orthoHeight === lens.orthoHeight &&
    vec3.exactEquals(camera.eye, pose.eye) &&
    vec3.equals(served.back, wanted.back) &&
    vec3.equals(served.up, wanted.up)
  );
}

/**
 * @param {ViewParameters} parameters
 * @param {string[]} names
 */
function without(parameters, names) {
  return Object.fromEntries(Object.entries(parameters).filter(([name]) => !names.includes(name)));
}
