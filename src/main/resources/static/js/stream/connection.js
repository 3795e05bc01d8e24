import { abandonRequests, sceneUrl } from "../api.js";
import { tokenProtocols } from "../credential.js";
import { signedIn } from "../pages/sign-in.js";
import { backOffMs } from "../timing.js";

/**
 * @typedef {object} ConnectionListener
 * @property {() => void} opened
 * @property {() => void} closed
 * @property {() => void} doubted `isLive` may have changed, though the socket is open
 * @property {(frame: ArrayBuffer) => void} frame
 * @property {(detail: string, status: number) => void} refused
 */

/** A socket that closes sooner than this counts as a failed try, so a server that hangs up is not hammered. */
const HEALTHY_AFTER_MS = 3000;
/** Silence is counted in ticks and not by the clock, since a page that was busy or asleep has not been listening. */
const TICK_MS = 1000;
const SILENCE = { ping: 2, doubt: 6, longest: 120 };

/** A scene's stream, opened again whenever it closes or falls silent. */
export class Connection {
  #url;
  #listener;
  /** @type {WebSocket | null} null between two tries */
  #socket = null;
  #failures = 0;
  #openedAt = Infinity;
  #hasHeard = false;
  #silence = 0;
  /** The silence at which the socket is given up. A large frame on a slow line is silence too, so this grows. */
  #patience = SILENCE.doubt;

  /**
   * @param {string} scene
   * @param {ConnectionListener} listener
   */
  constructor(scene, listener) {
    this.#url = sceneUrl(scene, "stream");
    this.#url.protocol = this.#url.protocol === "https:" ? "wss:" : "ws:";
    this.#listener = listener;
    this.#open();
    setInterval(() => this.#tick(), TICK_MS);
  }

  get isLive() {
    return this.#isOpen && this.#silence < SILENCE.doubt;
  }

  /**
   * Sends a message, or drops it while there is no connection.
   *
   * @param {{type: string} & Record<string, unknown>} message
   */
  send(message) {
    if (this.#isOpen) {
      this.#socket?.send(JSON.stringify(message));
    }
  }

  get #isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  #open() {
    const socket = new WebSocket(this.#url, tokenProtocols());
    this.#socket = socket;
    this.#openedAt = Infinity;
    this.#hasHeard = false;
    this.#silence = 0;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.#openedAt = performance.now();
      this.#silence = 0;
      this.#listener.opened();
    };
    socket.onmessage = ({ data }) => {
      this.#heard();
      try {
        this.#receive(data);
      } catch (error) {
        // A half-applied frame cannot be mended, but a new stream starts with a complete one.
        this.#reopen();
        throw error;
      }
    };
    socket.onclose = () => this.#reopen();
  }

  #heard() {
    const wasLive = this.isLive;
    this.#patience = Math.min(Math.max(SILENCE.doubt, this.#patience - 1, 2 * this.#silence), SILENCE.longest);
    this.#hasHeard = true;
    this.#silence = 0;
    if (!wasLive) {
      this.#listener.doubted();
    }
  }

  #tick() {
    if (!this.#socket) {
      return;
    }
    this.#silence++;
    if (this.#silence >= (this.#isOpen ? this.#patience : SILENCE.doubt)) {
      if (this.#isOpen && !this.#hasHeard) {
        this.#patience = Math.min(2 * this.#patience, SILENCE.longest);
      }
      abandonRequests();
      this.#reopen();
    } else if (this.#silence >= SILENCE.doubt) {
      this.#listener.doubted();
    } else if (this.#silence >= SILENCE.ping) {
      this.send({ type: "ping" });
    }
  }

  /** It does not wait for the socket to close, which on a dead line takes long. */
  #reopen() {
    Object.assign(this.#socket ?? {}, { onopen: null, onmessage: null, onclose: null });
    this.#socket?.close();
    this.#socket = null;
    this.#failures = performance.now() - this.#openedAt > HEALTHY_AFTER_MS ? 1 : this.#failures + 1;
    setTimeout(async () => {
      // The server may have come back with another token, and a socket cannot tell why it is refused.
      await signedIn();
      this.#open();
    }, backOffMs(this.#failures));
    this.#listener.closed();
  }

  /** @param {ArrayBuffer | string} data */
  #receive(data) {
    if (typeof data !== "string") {
      this.#listener.frame(data);
      return;
    }
    const message = JSON.parse(data);
    if (message.type === "error") {
      this.#listener.refused(message.detail, message.status);
    }
  }
}
