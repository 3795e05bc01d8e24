import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { ThreeMFLoader } from "three/addons/loaders/3MFLoader.js";
import { ColladaLoader } from "three/addons/loaders/ColladaLoader.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { MTLLoader } from "three/addons/loaders/MTLLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { PLYLoader } from "three/addons/loaders/PLYLoader.js";
import { STLLoader } from "three/addons/loaders/STLLoader.js";

const LIBRARIES = "./node_modules/three/examples/jsm/libs/";

/** Reads model files with three.js's own loaders, whose decoders stay warm. */
export class Loader {
  /** @param {THREE.WebGLRenderer} renderer */
  constructor(renderer) {
    this.gltf = new GLTFLoader()
      .setDRACOLoader(new DRACOLoader().setDecoderPath(`${LIBRARIES}draco/gltf/`))
      .setKTX2Loader(new KTX2Loader().setTranscoderPath(`${LIBRARIES}basis/`).detectSupport(renderer))
      .setMeshoptDecoder(MeshoptDecoder);
  }

  /**
   * @param {string} url
   * @returns {Promise<THREE.Object3D>} the model, with its textures loaded
   */
  async load(url) {
    const ending = url.slice(url.lastIndexOf(".") + 1).toLowerCase();
    if (ending === "glb" || ending === "gltf") {
      return (await this.gltf.loadAsync(url)).scene;
    }
    // The other loaders do not wait for textures, but their manager knows when all have arrived.
    const manager = new THREE.LoadingManager();
    const textures = new Promise((resolve) => {
      manager.onLoad = () => resolve(undefined);
    });
    manager.itemStart("model");
    const model = await loadOther(ending, url, manager);
    manager.itemEnd("model");
    await textures;
    return model;
  }
}

/**
 * @param {string} ending
 * @param {string} url
 * @param {THREE.LoadingManager} manager
 * @returns {Promise<THREE.Object3D>}
 */
async function loadOther(ending, url, manager) {
  switch (ending) {
    case "obj":
      return loadObj(url, manager);
    case "stl":
      return plain(await new STLLoader(manager).loadAsync(url), false);
    case "ply": {
      const geometry = await new PLYLoader(manager).loadAsync(url);
      const header = (await (await fetch(url)).text()).split("end_header")[0];
      return plain(geometry, !/element face [1-9]/.test(header));
    }
    case "dae":
      return (await new ColladaLoader(manager).loadAsync(url))?.scene ?? new THREE.Group();
    case "fbx":
      return new FBXLoader(manager).loadAsync(url);
    case "3mf":
      return new ThreeMFLoader(manager).loadAsync(url);
    default:
      throw new Error(`three.js has no loader for .${ending}`);
  }
}

/**
 * @param {string} url
 * @param {THREE.LoadingManager} manager
 */
async function loadObj(url, manager) {
  const text = await (await fetch(url)).text();
  const loader = new OBJLoader(manager);
  const library = /^mtllib\s+(.*\S)/m.exec(text)?.[1];
  if (library) {
    await new MTLLoader(manager)
      .loadAsync(new URL(library, url).href)
      .then((materials) => loader.setMaterials(materials))
      .catch(() => console.warn(`${library} is missing`));
  }
  return loader.parse(text);
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {boolean} isCloud
 */
function plain(geometry, isCloud) {
  const vertexColors = geometry.hasAttribute("color");
  const color = vertexColors ? 0xffffff : 0xcccccc;
  if (isCloud) {
    const material = new THREE.PointsMaterial({ color, vertexColors, size: 2, sizeAttenuation: false });
    return new THREE.Points(geometry, material);
  }
  const flatShading = !geometry.hasAttribute("normal");
  return new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, vertexColors, flatShading, roughness: 0.6 }));
}
