const MIB = 1 << 20;
/** Browsers do not tell how much memory the GPU has, and only some tell of the machine's. */
const USUAL_MIB = 1024;
const MIB_FOR_EACH_GIB = 256;
const MOST_MIB = 2048;

/**
 * How many bytes of GPU memory a page's meshes and images may take.
 *
 * @param {string | null} wanted in MiB
 */
export function memoryBudget(wanted) {
  if (wanted !== null && !(Number(wanted) >= 1)) {
    throw new Error(`'memoryMiB' must be a number of at least 1, not '${wanted}'.`);
  }
  const { deviceMemory } = /** @type {{deviceMemory?: number}} */ (navigator);
  const guessed = deviceMemory ? Math.min(MIB_FOR_EACH_GIB * deviceMemory, MOST_MIB) : USUAL_MIB;
  return MIB * Number(wanted ?? guessed);
}

/**
 * A context that was lost while much was stored may have run out of memory, and must not do so again.
 *
 * @param {number} budget
 * @param {number} stored
 */
export function budgetAfterLoss(budget, stored) {
  return stored > budget / 4 ? Math.max(stored / 2, MIB) : budget;
}
