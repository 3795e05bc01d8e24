/** One move of a joint's slider. All viewers see it as it goes, and Undo takes it back as one edit. */
export class JointDrag {
  #api;
  #editor;
  #id;
  /** @type {import("../scene-api.js").SceneNode | null} */
  #before = null;
  /** @type {number | null} */
  #unsent = null;
  /** @type {number | null} */
  #written = null;

  /**
   * @param {import("../scene-api.js").SceneApi} api
   * @param {import("./editor.js").Editor} editor
   * @param {string} id the joint's node
   */
  constructor(api, editor, id) {
    this.#api = api;
    this.#editor = editor;
    this.#id = id;
  }

  /** @param {number} value it replaces one that still waits to be sent */
  move(value) {
    if (this.#unsent === null) {
      this.#editor.inTurn(() => this.#send());
    }
    this.#unsent = value;
  }

  /** @param {string} name the joint's */
  end(name) {
    return this.#editor.inTurn(async () => {
      const [before, value] = [this.#before, this.#written];
      if (before && value !== null && value !== before.joint?.value) {
        await this.#editor.patched(before, `the joint ${name}`, { joint: { value } });
      }
    });
  }

  async #send() {
    const value = this.#unsent;
    this.#unsent = null;
    this.#before ??= await this.#editor.existing(this.#id);
    await this.#api.batch([{ op: "patch", id: this.#id, node: { joint: { value } } }]);
    this.#written = value;
  }
}
