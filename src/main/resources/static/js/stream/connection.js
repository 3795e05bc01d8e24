import { sceneUrl } from "../api.js";
import { signedIn } from "../pages/sign-in.js";
import { backOffMs } from "../timing.js";

/**
 * @typedef {object} ConnectionListener
 * @property {() => void} opened
 * @property {() => void} closed
 * @property {(frame: ArrayBuffer) => void} frame
 * @property {(detail: string) => void} refused
 */

/** A socket that closes sooner than this counts as a failed try, so a server that hangs up is not hammered. */
const HEALTHY_AFTER_MS = 3000;

/** A scene's stream, opened again whenever it closes. */
export class Connection {
  #url;
  #listener;
  #socket;
  #failures = 0;

  /**
   * @param {string} scene
   * @param {ConnectionListener} listener
   */
  constructor(scene, listener) {
    this.#url = sceneUrl(scene, "stream");
    this.#url.protocol = this.#url.protocol === "https:" ? "wss:" : "ws:";
    this.#listener = listener;
    this.#socket = this.#open();
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /**
   * Sends a message, or drops it while there is no connection.
   *
   * @param {{type: string} & Record<string, unknown>} message
   */
  send(message) {
    if (this.isOpen) {
      this.#socket.send(JSON.stringify(message));
    }
  }

  #open() {
    const socket = new WebSocket(this.#url);
    let openedAt = Infinity;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      openedAt = performance.now();
      this.#listener.opened();
    };
    socket.onmessage = ({ data }) => {
      try {
        this.#receive(data);
      } catch (error) {
        // A half-applied frame cannot be mended, but a new stream starts with a complete one.
        socket.close();
        throw error;
      }
    };
    socket.onclose = () => {
      this.#failures = performance.now() - openedAt > HEALTHY_AFTER_MS ? 1 : this.#failures + 1;
      setTimeout(async () => {
        // The server may have come back with another token, and a socket cannot tell why it is refused.
        await signedIn();
        this.#socket = this.#open();
      }, backOffMs(this.#failures));
      this.#listener.closed();
    };
    return socket;
  }

  /** @param {ArrayBuffer | string} data */
  #receive(data) {
    if (typeof data !== "string") {
      this.#listener.frame(data);
      return;
    }
    const message = JSON.parse(data);
    if (message.type === "error") {
      this.#listener.refused(message.detail);
    }
  }
}
