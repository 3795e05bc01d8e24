import { ApiError, findScene, viewerUrl } from "../api.js";
import { SceneApi } from "../scene-api.js";
import { eachModel } from "../upload/each-model.js";
import { freeName } from "../upload/models.js";
import { ask } from "./dialog.js";
import { html } from "./dom.js";
import { leaveWithWarnings } from "./notices.js";

/** A browser would take `.` and `..` for parts of a path, and neither they nor slashes may be ids. */
const ID = /^(?!\.\.?$)[^/\\]+$/;

/** @type {{api: SceneApi, end: number} | null} the scene that drops are being put in, and how far along X they reach */
let row = null;

/** Asks for a name, and opens the scene. */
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
  const submit = async () => {
    const id = name.value.trim();
    if (await findScene(id)) {
      throw new ApiError(`There is a scene '${id}' already. Choose another name.`);
    }
    await new SceneApi(id).establish({ up: up.value });
  };
  if (await ask({ title: "New scene", content, accept: "Create", submit })) {
    location.assign(viewerUrl(name.value.trim()));
  }
}

/**
 * Makes a scene of dropped models, side by side, and opens it. Drops that come meanwhile join it.
 *
 * @param {import("../upload/zip.js").Entry[]} entries
 */
export async function openWithModels(entries) {
  const isLast = await eachModel(entries, async (asset, name) => {
    const [left, right] = [asset.bounds?.min[0] ?? 0, asset.bounds?.max[0] ?? 0];
    const x = row ? row.end - left + (right - left) / 4 : 0;
    const api = row?.api ?? new SceneApi(await freeName(name, findScene));
    await api.create({ id: asset.id, model: { asset: asset.id }, position: [x, 0, 0] });
    row = { api, end: x + right };
  });
  if (isLast && row) {
    leaveWithWarnings(viewerUrl(row.api.id));
    row = null;
  }
}
