import * as THREE from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";

/**
 * The scene, as `PageFrames.java` gives it.
 *
 * @typedef {object} Crowd
 * @property {number} width
 * @property {number} height
 * @property {number[]} eye it looks at the origin
 * @property {number} fovYDeg
 * @property {number} near
 * @property {number} far
 * @property {string} color
 * @property {string} positions three numbers a box, as JSON
 */

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.toneMapping = THREE.NeutralToneMapping;
const scene = new THREE.Scene();
scene.background = new THREE.Color("black");
scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04).texture;
scene.add(new THREE.DirectionalLight());
const camera = new THREE.PerspectiveCamera();
/** @type {THREE.InstancedMesh} */
let boxes;

/** @param {Crowd} crowd */
export function build({ width, height, eye, fovYDeg, near, far, color, positions }) {
  renderer.setSize(width, height, false);
  Object.assign(camera, { fov: fovYDeg, aspect: width / height, near, far }).updateProjectionMatrix();
  camera.position.fromArray(eye);
  camera.lookAt(0, 0, 0);
  const places = JSON.parse(positions);
  boxes = new THREE.InstancedMesh(
    new THREE.BoxGeometry(),
    new THREE.MeshStandardMaterial({ color }),
    places.length / 3,
  );
  boxes.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
  boxes.frustumCulled = false;
  const matrix = new THREE.Matrix4();
  for (let box = 0; box < boxes.count; box++) {
    boxes.setMatrixAt(box, matrix.makeTranslation(places[3 * box], places[3 * box + 1], places[3 * box + 2]));
  }
  scene.add(boxes);
}

/**
 * Moves boxes and draws. Returns the milliseconds of the script, and those until the picture is done.
 *
 * @param {string} json the boxes' `numbers`, with their `positions` and `rotations`
 */
export function frame(json) {
  const { numbers, positions, rotations } = JSON.parse(json);
  const [matrix, position, rotation] = [new THREE.Matrix4(), new THREE.Vector3(), new THREE.Quaternion()];
  const scale = new THREE.Vector3(1, 1, 1);
  const start = performance.now();
  for (let i = 0; i < numbers.length; i++) {
    matrix.compose(position.fromArray(positions, 3 * i), rotation.fromArray(rotations, 4 * i), scale);
    boxes.setMatrixAt(numbers[i], matrix);
  }
  boxes.instanceMatrix.needsUpdate = true;
  renderer.render(scene, camera);
  const script = performance.now() - start;
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const whole = performance.now() - start;
  return { script, whole, boxes: renderer.info.render.triangles / 12, png: renderer.domElement.toDataURL() };
}
