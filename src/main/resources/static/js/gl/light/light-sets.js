/** Two rows of lamps.glsl's texture. A picture has about half as many at most. */
const MOST_SETS = 2047;

/** Numbers the sets of lights that reach items, from 1, since 0 stands for all lights. */
export class LightSets {
  /** @type {number[][]} in the order of their numbers; replaced, never changed */
  all = [];
  /** @type {Map<string, number>} */
  #byMembers = new Map();
  /** @type {WeakMap<number[], number>} */
  #byObject = new WeakMap();

  /** Sets that no item has any more keep their numbers, until there are too many. */
  get isOverfull() {
    return this.all.length > MOST_SETS;
  }

  /** @param {number[] | undefined} lights */
  numberOf(lights) {
    if (!lights) {
      return 0;
    }
    let number = this.#byObject.get(lights) ?? this.#byMembers.get(String(lights));
    if (number === undefined) {
      this.all = [...this.all, lights];
      number = this.all.length;
      this.#byMembers.set(String(lights), number);
    }
    this.#byObject.set(lights, number);
    return number;
  }
}
