// Stays connected: grants, resuming, and noticing silence. Nothing is ever sent twice.

import { createProvider } from "./providers.js";

const HEARTBEAT_MS = 15_000;
const ANSWER_MS = 10_000;
const MAX_BACKOFF_MS = 10_000;
const STABLE_MS = 5000;
const [NOT_AUTHORISED, TAKEN_OVER, ENDED] = [4401, 4409, 4410];

export class Connection {
  status = "closed";
  /** The server's first message. */
  ready;
  grant;
  provider;
  clientToolPolicy;
  #options;
  #owner;
  #providers = {};
  #attempt;
  #failures = 0;
  #readyAt = 0;
  #retryAfterMs = 0;
  #timer;

  constructor(options, owner) {
    this.#options = options;
    this.#owner = owner;
  }

  open() {
    this.grant = undefined;
    this.#failures = 0;
    this.#drop("connecting");
    this.#dial();
  }

  close() {
    this.#drop("closed");
    this.grant = undefined;
  }

  /** A sender that does nothing once the present connection has ended. */
  sender() {
    const attempt = this.#attempt;
    return (message) => attempt === this.#attempt && this.send(message);
  }

  send(message) {
    const isSent = this.status === "connected" && this.provider.send(message) !== false;
    if (isSent && message.type) this.#forward(message).catch(console.warn);
    return isSent;
  }

  async #forward(message) {
    await this.#options.sendSessionEvent?.(message);
  }

  /** A browser may take minutes to notice a dead peer. */
  expectAnswer() {
    this.#after(ANSWER_MS, () => this.#retry());
  }

  async #dial() {
    const attempt = (this.#attempt = Symbol());
    const ifCurrent = (action) => (value) => attempt === this.#attempt && action(value);
    const isFresh = !(this.grant?.expires_at * 1000 > Date.now());
    const { url, negotiate, jitterBuffer } = this.#options;
    this.#watch();
    try {
      const grant = isFresh ? await this.#newGrant() : this.grant;
      const name = this.#options.provider ?? grant?.transport ?? (negotiate ? "webrtc" : "websocket");
      if (name === "webrtc") await import("./webrtc.js");
      if (attempt !== this.#attempt) return;
      this.grant = grant;
      this.provider = this.#providers[name] ??= createProvider(name);
      const events = {
        onMessage: ifCurrent((message) => this.#receive(message)),
        onAudio: ifCurrent(this.#owner.onAudio),
        onClose: ifCurrent((code) => this.#closed(code, isFresh)),
      };
      const request = { url, grant, negotiate, jitterBuffer, events, ...this.#owner.onDial() };
      const answer = await this.provider.connect(request);
      if (attempt === this.#attempt) this.clientToolPolicy = answer?.clientToolPolicy;
    } catch (error) {
      console.warn("brui: cannot connect.", error);
      if (attempt === this.#attempt) this.#retry(error?.isRefusal && "refused");
    }
  }

  async #newGrant() {
    try {
      return await this.#options.getGrant?.();
    } catch (cause) {
      // These are how a fetch fails that got no answer. Anything else is the backend's no.
      const isRefusal = !/^(Type|Timeout|Abort)Error/.test(cause?.name);
      throw Object.assign(new Error("getGrant failed.", { cause }), { isRefusal });
    }
  }

  #receive(message) {
    this.#watch();
    this.#retryAfterMs = message.retryAfterMs ?? 0;
    if (message.type === "ready") {
      this.#readyAt = performance.now();
      this.ready = message;
      this.status = "connected";
    }
    this.#owner.onMessage(message);
  }

  #closed(code, isFresh) {
    if (code === TAKEN_OVER) return this.#drop("elsewhere");
    const isRefused = code === NOT_AUTHORISED && isFresh && this.status !== "connected";
    if (code === NOT_AUTHORISED) this.grant = undefined;
    if (isRefused || code === ENDED) this.#owner.onEnded();
    if (isRefused) this.#drop("refused");
    else this.#retry();
  }

  #watch() {
    this.#after(HEARTBEAT_MS, () => {
      this.expectAnswer();
      this.send({ type: "ping" });
    });
  }

  #retry(status) {
    if (this.status === "connected" && performance.now() - this.#readyAt > STABLE_MS) this.#failures = 0;
    // One quick, quiet attempt covers a socket that the server ended for its age.
    this.#drop(status || (this.#failures ? "reconnecting" : "connecting"));
    const backoffMs = Math.min(MAX_BACKOFF_MS, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#after(Math.max(backoffMs, this.#retryAfterMs), () => this.#dial());
  }

  #drop(status) {
    clearTimeout(this.#timer);
    const { provider } = this;
    this.#attempt = this.provider = undefined;
    provider?.disconnect();
    if (status === this.status) return;
    this.status = status;
    this.#owner.onStatus(status);
  }

  #after(delayMs, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }
}
