// The socket: grants, resuming, and reconnecting. Nothing is ever queued or sent twice.

const MAX_MESSAGE_BYTES = 2 * 2 ** 20;
const HEARTBEAT_MS = 15_000;
const MAX_BACKOFF_MS = 10_000;
const STABLE_MS = 5000;
const NOT_AUTHORISED = 4401;
const TAKEN_OVER = 4409;

export class Connection {
  /** "connecting", "connected", "reconnecting", "refused" or "closed". */
  status = "closed";
  #owner;
  #socket;
  #attempt;
  #grant;
  #failures = 0;
  #readyAt = 0;
  #timer;

  /** `owner` has `memory`, `getGrant()`, `onStatus(status)`, `onMessage(message)` and `onAudio(frame)`. */
  constructor(owner) {
    this.#owner = owner;
  }

  open() {
    this.#grant = undefined;
    this.#failures = 0;
    this.#drop("connecting");
    this.#dial();
  }

  close() {
    this.#drop("closed");
  }

  /** A sender that is tied to the present socket, and does nothing once that has closed. */
  sender() {
    const socket = this.#socket;
    return (message) => {
      const data = message instanceof Uint8Array ? message : toJson(message);
      const isOpen = socket?.readyState === WebSocket.OPEN;
      if (isOpen) socket.send(data);
      return isOpen;
    };
  }

  send(message) {
    return this.sender()(message);
  }

  async #dial() {
    const attempt = (this.#attempt = Symbol());
    this.#watch();
    try {
      const isFresh = !(this.#grant?.expires_at * 1000 > Date.now());
      const grant = isFresh ? await this.#owner.getGrant() : this.#grant;
      if (attempt !== this.#attempt) return;
      this.#grant = grant;
      this.#listen(new WebSocket(address(grant, this.#owner.memory.get("session"))), isFresh);
    } catch (error) {
      console.warn("brui: cannot connect.", error);
      if (attempt === this.#attempt) this.#retry();
    }
  }

  #listen(socket, isFresh) {
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      this.#watch();
      if (typeof data !== "string") return this.#owner.onAudio(data);
      const message = parse(data);
      if (message.type === "ready") {
        this.#readyAt = performance.now();
        this.#owner.memory.set("session", message.sessionId);
        this.#set("connected");
      }
      this.#owner.onMessage(message);
    };
    socket.onclose = ({ code }) => {
      if (code === TAKEN_OVER) this.#owner.memory.set("session", "");
      if (code === NOT_AUTHORISED) {
        if (isFresh && this.status !== "connected") return this.#drop("refused");
        this.#grant = undefined;
      }
      this.#retry();
    };
  }

  /** A browser may take minutes to notice a dead peer, so silence is met with a ping. */
  #watch() {
    this.#after(HEARTBEAT_MS, () => {
      this.send({ type: "ping" });
      this.#after(HEARTBEAT_MS, () => this.#retry());
    });
  }

  #retry() {
    if (this.status === "connected" && performance.now() - this.#readyAt > STABLE_MS) this.#failures = 0;
    // One quick, quiet attempt covers a socket that the server ended for its age.
    this.#drop(this.#failures ? "reconnecting" : "connecting");
    const backoffMs = Math.min(MAX_BACKOFF_MS, 250 * 2 ** this.#failures++);
    this.#after(backoffMs * (0.5 + Math.random() / 2), () => this.#dial());
  }

  #drop(status) {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = this.#attempt = undefined;
    this.#set(status);
  }

  #after(delayMs, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }

  #set(status) {
    if (status === this.status) return;
    this.status = status;
    this.#owner.onStatus(status);
  }
}

function address(grant, sessionId) {
  const url = new URL(grant?.url ?? "../ws", import.meta.url);
  url.protocol = url.protocol.replace("http", "ws");
  url.searchParams.set("brui", "1");
  if (grant?.token) url.searchParams.set("token", grant.token);
  if (sessionId) url.searchParams.set("sessionId", sessionId);
  return url;
}

/** A long id stays exact. */
function parse(json) {
  return JSON.parse(json, (key, value, context) =>
    /^-?\d+$/.test(context?.source) && !Number.isSafeInteger(value) ? BigInt(context.source) : value,
  );
}

export function stringify(message) {
  // The server refuses half of an emoji, which cutting a string can leave.
  return JSON.stringify(message, (key, value) =>
    typeof value === "bigint" ? JSON.rawJSON(value) : (value?.toWellFormed?.() ?? value),
  );
}

function toJson(message) {
  const json = stringify(message);
  // The server would close the socket, and with it lose track of any running handler.
  if (new TextEncoder().encode(json).length > MAX_MESSAGE_BYTES) throw new RangeError("It is larger than 2 MiB.");
  return json;
}
