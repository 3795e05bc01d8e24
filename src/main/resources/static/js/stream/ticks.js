/** A new view and a finer mesh each bring a frame with a later time too. */
const FEWEST_WHILE_PLAYING = 4;

/** Counts the frames in a row that the scene's clock alone has caused. */
export class Ticks {
  #subject = "";
  #time = 0;
  #count = 0;

  /**
   * To be called for each picture.
   *
   * @param {string} subject the revision and the view
   * @param {number} time the scene's
   */
  isPlaying(subject, time) {
    this.#count = subject === this.#subject ? this.#count + Number(time !== this.#time) : 0;
    this.#subject = subject;
    this.#time = time;
    return this.#count >= FEWEST_WHILE_PLAYING;
  }
}
