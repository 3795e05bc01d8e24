import { difference, vec3 } from "../math.js";
import { Glide, PACE } from "./glide.js";
import {
  axesOf,
  framing,
  lensOf,
  onlookerOf,
  orbited,
  panned,
  poseOf,
  seenFrom,
  shifted,
  withOtherProjection,
  zoomed,
} from "./orbit.js";
import { ownView, roomyRange, servedView } from "./view.js";

/** @import { Vec3 } from "../math.js" */
/** @import { Setup, ViewParameters } from "../stream/wire.js" */
/** @import { Offset, Pose } from "./orbit.js" */

/** @typedef {{width: number, height: number}} Size */

/** The server culls for a view this many times wider than the picture, so that nothing pops in at the edges. */
const WIDENING = { ready: 1.5, moving: 2, perMotion: 4, most: 6 };
const STILL_AFTER_MS = 200;
export const PLACEMENT = ["camera", "eye", "target", "up", "fovYDeg", "orthoHeight", "frame"];

/**
 * The viewer's camera. Until the user moves it, it is whatever the server makes of the first parameters. From then on
 * the page runs ahead with a pose of its own, and goes back to the server's matrices whenever those are for that pose.
 */
export class Rig {
  /** Whether the user has chosen the view. */
  wasMoved = false;

  #parameters;
  #changed;
  /** @type {Setup | null} */
  #served = null;
  /** @type {Glide | null} */
  #glide = null;
  /** @type {{request: ViewParameters, pose: Pose | null} | null} */
  #frozen = null;
  /** Runs while the camera is moving, and a little longer. */
  #stillTimer = 0;
  #hasSeenGeometry = false;
  #keepsMargin = false;
  #braced = false;
  #isDragged = false;

  /**
   * @param {ViewParameters} parameters
   * @param {() => void} changed
   */
  constructor(parameters, changed) {
    this.#parameters = parameters;
    this.#changed = changed;
  }

  /** What is on the screen; null until the server has answered. */
  get pose() {
    return this.#glide?.shown ?? (this.#served && poseOf(this.#served));
  }

  get isOrthographic() {
    return this.pose?.orthoHeight !== undefined;
  }

  get isMoving() {
    return this.#stillTimer !== 0 || this.#isDragged;
  }

  get isFrozen() {
    return this.#frozen !== null;
  }

  /** The view that the server culls for while it is frozen. */
  get frozenView() {
    return this.#frozen?.request;
  }

  /** The camera node that is being looked through. */
  get camera() {
    return this.#glide ? undefined : this.#parameters.camera;
  }

  /** The shape that the picture must have, while it is a calibrated camera's. */
  get fixedShape() {
    return this.#glide ? undefined : this.#served?.camera.intrinsics;
  }

  /** @returns {{up: Vec3, front: Vec3}} */
  get world() {
    return this.#served?.settings.up === "z"
      ? { up: [0, 0, 1], front: [0, -1, 0] }
      : { up: [0, 1, 0], front: [0, 0, 1] };
  }

  /** How many times wider than the picture the view that is asked for is. */
  get widening() {
    if (!this.#glide || this.#frozen) {
      return 1;
    }
    if (this.isMoving) {
      return Math.min(WIDENING.moving + WIDENING.perMotion * this.#glide.motion, WIDENING.most);
    }
    return this.#keepsMargin || this.#braced ? WIDENING.ready : 1;
  }

  /**
   * @param {Setup} setup
   * @param {boolean} hasItems
   */
  serve(setup, hasItems) {
    this.#served = setup;
    this.#hasSeenGeometry ||= hasItems;
    if (this.#keepsMargin && !this.#framesItself) {
      this.hold();
    }
  }

  /** Keeps an automatically framed camera where it is, since the same view sent again would frame anew. */
  hold() {
    if (this.#canMove && this.camera === undefined) {
      this.#takeOver();
    }
  }

  /**
   * Has what lies just outside the picture sent while the camera rests too, ready for the first instant of a move.
   *
   * @param {boolean} keeps
   */
  keepMargin(keeps) {
    if (keeps !== this.#keepsMargin) {
      this.#keepsMargin = keeps;
      this.#changed();
    }
  }

  /** @param {boolean} braced whether a move may be about to start */
  brace(braced) {
    this.#braced = braced;
    this.#isDragged &&= braced;
    this.hold();
    this.#changed();
  }

  /** Moves on to where the camera is by now, and says whether that is somewhere else. */
  advance() {
    if (!this.#glide || this.#glide.hasArrived) {
      return false;
    }
    this.#glide.advance();
    this.#keepMoving();
    return true;
  }

  /**
   * What to ask the server for.
   *
   * @param {Size} size
   * @returns {ViewParameters}
   */
  request(size) {
    return this.#frozen?.request ?? this.#describe(this.#glide?.ahead, this.widening, size);
  }

  /**
   * Exactly what is on the screen.
   *
   * @param {Size} size
   */
  shown(size) {
    return this.#describe(this.#glide?.shown ?? (this.camera === undefined ? this.pose : null), 1, size);
  }

  /**
   * What to draw with, and whether the server's answer is to the current request.
   *
   * @param {Setup} setup
   * @param {Size} size
   */
  view(setup, { width, height }) {
    const { camera } = setup;
    const pose = this.#glide?.shown;
    const fits = camera.width === width && camera.height === height;
    const answered = !this.#frozen && fits && (!pose || answers(camera, pose, this.widening));
    const settled = (answered || this.isFrozen) && !this.isMoving;
    if ((answered && this.widening === 1) || this.fixedShape) {
      return { view: servedView(setup), settled };
    }
    const own = pose ?? poseOf(setup);
    const range = answered ? camera : roomyRange(own, camera);
    const { near, far } = this.#frozen ? {} : this.#parameters;
    const given = typeof near === "number" && (near > 0 || this.isOrthographic) ? near : range.near;
    return {
      view: ownView(own, width / height, { near: given, far: typeof far === "number" ? far : range.far }),
      settled,
    };
  }

  /**
   * @param {number} yaw
   * @param {number} rise
   */
  orbit(yaw, rise) {
    this.#move((pose) => orbited(pose, this.world.up, yaw, rise), PACE.hand);
  }

  /** @param {Offset} offset */
  pan(offset) {
    this.#move((pose) => panned(pose, offset), PACE.hand);
  }

  /**
   * @param {number} factor
   * @param {Offset} point
   */
  zoom(factor, point) {
    this.#move((pose) => zoomed(pose, factor, point), PACE.hand);
  }

  toggleProjection() {
    this.#move(withOtherProjection, PACE.instant);
  }

  /**
   * @param {import("../api.js").Bounds} bounds
   * @param {number} aspect
   */
  frame(bounds, aspect) {
    this.#hasSeenGeometry = true;
    this.#move((pose) => framing(pose, bounds, aspect), PACE.flight);
  }

  /** @param {Vec3} point */
  centerOn(point) {
    this.#move((pose) => shifted(pose, difference(point, pose.target)), PACE.flight);
  }

  /** @param {Vec3} side a unit vector along an axis */
  lookFrom(side) {
    const { up, front } = this.world;
    const height = vec3.dot(side, up);
    this.#move(
      (pose) => seenFrom(pose, side, height === 0 ? up : vec3.scale(vec3.create(), front, -height)),
      PACE.flight,
    );
  }

  /** @param {string} camera a node's id */
  lookThrough(camera) {
    this.#parameters = { ...without(this.#parameters, [...PLACEMENT, "near", "far"]), camera };
    this.#glide = null;
    this.#frozen = null;
    this.wasMoved = true;
    this.#changed();
  }

  /** Leaves a camera node, and stays where that is. */
  stepOut() {
    this.#move((pose) => pose, PACE.instant);
  }

  /** @param {Vec3} offset how far the thing that the camera follows has gone */
  carry(offset) {
    if (vec3.length(offset) > 0) {
      this.#takeOver()?.carry(offset);
    }
  }

  /**
   * Has the server go on culling for the present view, and steps back to look at that from outside.
   *
   * @param {Size} size
   */
  freeze(size) {
    if (this.#canMove) {
      this.hold();
      const pose = this.#glide?.shown ?? null;
      this.#frozen = { request: this.#describe(pose, 1, size), pose };
      this.#move((from) => onlookerOf(from, this.world.up), PACE.flight);
    }
  }

  /**
   * As `freeze`, for a link that was made then. The camera stays where it is.
   *
   * @param {ViewParameters} view the `frozenView` of then
   */
  refreeze(view) {
    this.#takeOver();
    const request = { ...without(this.#parameters, PLACEMENT), ...view };
    const camera = /** @type {Setup["camera"]} */ (/** @type {unknown} */ (view));
    this.#frozen = { request, pose: view.eye && this.#served ? poseOf({ ...this.#served, camera }) : null };
    this.wasMoved = true;
    this.#changed();
  }

  /** Goes back to the view that was frozen. */
  thaw() {
    const pose = this.#frozen?.pose;
    this.#frozen = null;
    if (pose) {
      this.#move(() => pose, PACE.flight);
    } else {
      this.#glide = null;
      this.#changed();
    }
  }

  get #framesItself() {
    return !("camera" in this.#parameters || ("eye" in this.#parameters && "target" in this.#parameters));
  }

  /** A drag over an empty scene must not cost the framing of the first thing that appears. */
  get #canMove() {
    return !this.#framesItself || this.#hasSeenGeometry;
  }

  #takeOver() {
    this.#glide ??= this.#served && new Glide(poseOf(this.#served));
    return this.#glide;
  }

  /**
   * @param {(pose: Pose) => Pose} change
   * @param {number} pace
   */
  #move(change, pace) {
    const glide = this.#canMove && this.#takeOver();
    if (glide) {
      glide.aimAt(change(glide.goal), pace);
      this.#isDragged = this.#braced;
      this.wasMoved = true;
      this.#keepMoving();
    }
  }

  #keepMoving() {
    clearTimeout(this.#stillTimer);
    this.#stillTimer = setTimeout(() => {
      this.#stillTimer = 0;
      this.#changed();
    }, STILL_AFTER_MS);
    this.#changed();
  }

  /**
   * @param {Pose | null | undefined} pose
   * @param {number} widening
   * @param {Size} size
   * @returns {ViewParameters}
   */
  #describe(pose, widening, { width, height }) {
    if (!pose) {
      return { ...this.#parameters, width, height };
    }
    const { eye, target, up } = pose;
    return { ...without(this.#parameters, PLACEMENT), eye, target, up, ...lensOf(pose, widening), width, height };
  }
}

/**
 * @param {Setup["camera"]} camera
 * @param {Pose} pose
 * @param {number} widening
 */
function answers(camera, pose, widening) {
  const lens = lensOf(pose, widening);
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
