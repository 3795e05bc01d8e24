import { findScene, viewerUrl } from "../api.js";
import { SceneApi } from "../scene-api.js";
import { freeName, modelsAmong, upload } from "../upload/models.js";
import { ask } from "./dialog.js";
import { html } from "./dom.js";

/** A browser would take `.` and `..` for parts of a path, and neither they nor slashes may be ids. */
const ID = /^(?!\.\.?$)[^/\\]+$/;

/** Asks for a name, and opens the scene. One that exists is left as it is. */
export async function createScene() {
  const name = html("input", { required: true, maxlength: 200, autocomplete: "off", autofocus: true });
  const up = html(
    "select",
    {},
    html("option", { value: "y" }, "Y, as in glTF"),
    html("option", { value: "z" }, "Z, as in robotics and CAD"),
  );
  name.addEventListener("input", () => {
    name.setCustomValidity(ID.test(name.value.trim()) ? "" : "A name needs more than dots, and has no slash.");
  });
  const content = [html("label", {}, "Name", name), html("label", {}, "Up axis", up)];
  if (await ask({ title: "New scene", content, accept: "Create" })) {
    const id = name.value.trim();
    if (!(await findScene(id))) {
      await new SceneApi(id).configure({ up: up.value });
    }
    location.assign(viewerUrl(id));
  }
}

/**
 * Makes a scene of dropped models, side by side, and opens it.
 *
 * @param {import("../upload/zip.js").Entry[]} entries
 */
export async function openWithModels(entries) {
  const models = await modelsAmong(entries);
  /** @type {SceneApi | null} */
  let api = null;
  let end = 0;
  for (const model of models) {
    const asset = await upload(model);
    if (!asset) {
      break;
    }
    const [left, right] = [asset.bounds?.min[0] ?? 0, asset.bounds?.max[0] ?? 0];
    const x = api ? end - left + (right - left) / 4 : 0;
    api ??= new SceneApi(await freeName(model.name, findScene));
    await api.create({ id: asset.id, model: { asset: asset.id }, position: [x, 0, 0] });
    end = x + right;
  }
  if (api) {
    location.assign(viewerUrl(api.id));
  }
}
