import * as THREE from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { Loader } from "./load.js";

/**
 * One picture, as `ThreeJs.java` asks for it.
 *
 * @typedef {object} Order
 * @property {string} url
 * @property {number} side in pixels
 * @property {string} background
 * @property {number[]} placement the model's matrix
 * @property {number[]} eye
 * @property {number[]} target
 * @property {number} fovYDeg
 */

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.toneMapping = THREE.NeutralToneMapping;
const scene = new THREE.Scene();
scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04).texture;
const loader = new Loader(renderer);

export function driver() {
  const gl = renderer.getContext();
  return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
}

/**
 * Times the way from the file's address to the PNG's bytes. Passing them out of the page is not counted.
 *
 * @param {Order} order
 */
export async function draw(order) {
  const start = performance.now();
  const stand = new THREE.Group().add(await loader.load(order.url));
  stand.matrixAutoUpdate = false;
  stand.matrix.fromArray(order.placement);
  stand.traverse((node) => {
    node.frustumCulled = false;
    if (node instanceof THREE.Light) {
      node.layers.disableAll();
    }
  });
  const eye = new THREE.Vector3().fromArray(order.eye);
  const camera = new THREE.PerspectiveCamera(order.fovYDeg, 1, Math.max(0.1, eye.length() - 1.1), eye.length() + 1.1);
  camera.position.copy(eye);
  camera.lookAt(new THREE.Vector3().fromArray(order.target));
  if (renderer.domElement.width !== order.side || renderer.domElement.height !== order.side) {
    renderer.setSize(order.side, order.side, false);
  }
  scene.background = new THREE.Color(order.background);
  renderer.render(scene.add(stand), camera);
  // Faster than toBlob, which waits for an idle moment.
  const png = renderer.domElement.toDataURL("image/png");
  const millis = performance.now() - start;
  scene.remove(stand);
  stand.traverse(release);
  return { png: png.slice(png.indexOf(",") + 1), millis };
}

/**
 * Materials are not disposed of: that would drop their compiled shaders, which a warm page keeps.
 *
 * @param {THREE.Object3D} node
 */
function release(node) {
  if (node instanceof THREE.Mesh || node instanceof THREE.Points || node instanceof THREE.Line) {
    node.geometry.dispose();
    for (const value of [node.material].flat().flatMap(Object.values)) {
      if (value instanceof THREE.Texture) {
        value.dispose();
      }
    }
  }
}
