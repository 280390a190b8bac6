// The element: what a page can set, call and hear.

import { BruiClient } from "../client/client.js";
import { createClientToolRegistry } from "../client/tools.js";
import { Panel } from "./panel.js";
import { loadWords } from "./words.js";

// Makes room for the docked sidebar. :where() lets any rule of the page win.
const docked = ":where(html:has(brui-sidebar:not([collapsed], [hidden], [layout=overlay], [layout=inline])))";
const room = new CSSStyleSheet();
room.replaceSync(`
  @media screen and (width > 720px) { ${docked} { padding-inline-end: var(--brui-width, 380px) } }
  @media screen and (width <= 720px) { ${docked} { padding-bottom: 60dvh } }`);
document.adoptedStyleSheets = [...document.adoptedStyleSheets, room];

// The page's own modules run before this resolves, so the first connection already has their grant.
const pageReady = new Promise((resolve) => {
  if (document.readyState === "complete") setTimeout(resolve);
  for (const type of ["DOMContentLoaded", "load"]) addEventListener(type, resolve, { once: true });
});

export class BruiSidebar extends HTMLElement {
  static observedAttributes = ["collapsed", "hidden", "page"];
  #tools = createClientToolRegistry();
  #renderers = new Map();
  #getGrant;
  #client;
  #panel;
  #pageTools;
  #started = pageReady.then(() => this.#start());

  constructor() {
    super();
    // A value that was set before this script loaded would hide the setter.
    this.#getGrant = this.getGrant;
    delete this.getGrant;
  }

  connectedCallback() {
    this.#started.then((client) => this.isConnected && client.status === "closed" && client.connect());
  }

  disconnectedCallback() {
    // An element that is only being moved keeps its socket.
    this.#started.then((client) => this.isConnected || client.close());
  }

  attributeChangedCallback(name, before, value) {
    if (name === "page") this.#pageTools = undefined;
    // A microphone that cannot be seen must not go on listening.
    else if (value !== null) this.#client?.voice?.stop();
  }

  get getGrant() {
    return this.#getGrant;
  }

  set getGrant(getGrant) {
    // Frameworks set a new function at each render, which is no reason to reconnect.
    const isFirst = !this.#getGrant;
    this.#getGrant = getGrant;
    if (isFirst && getGrant && this.isConnected && this.#panel) this.#client.connect();
  }

  registerClientTool(actionName, handler) {
    return this.#tools.register(actionName, handler);
  }

  registerTool(tool) {
    return this.#tools.registerTool(tool);
  }

  render(actionName, draw) {
    if (typeof draw !== "function") throw new TypeError("render takes an action's name and a function.");
    const set = (value) => {
      this.#renderers.set(actionName, value);
      this.#panel?.showTurns();
    };
    set(draw);
    return () => this.#renderers.get(actionName) === draw && set();
  }

  async send(text) {
    return (await this.#started).sendText(text);
  }

  async reset() {
    // At once where that is possible, since a sign-out often leaves the page next.
    (this.#client ?? (await this.#started)).reset();
  }

  async #start() {
    const client = (this.#client = new BruiClient({
      storageKey: this.id,
      provider: this.getAttribute("provider") ?? undefined,
      locale: this.lang || undefined,
      clientTools: this.#tools,
      negotiate: this.negotiate,
      sendSessionEvent: (event) => this.sendSessionEvent?.(event),
      endSession: (session) => this.endSession?.(session),
      getGrant: () => this.#getGrant?.(),
      context: () => this.#context(),
      findTools: async () => (await this.#page())?.tools(),
    }));
    client.on(({ type, turn, action, call, message }) => {
      const detail = { turn, action, unhandled: call }[type];
      const init = { detail: structuredClone(detail), bubbles: true, composed: true };
      if (detail) this.dispatchEvent(new CustomEvent(`brui-${type}`, init));
      if (message?.type === "ready") this.#draw(message.locale);
    });
    this.attachShadow({ mode: "open" });
    await this.#draw();
    return client;
  }

  async #draw(locale) {
    const language = await loadWords(locale ?? (this.lang || navigator.language));
    if (language === this.#panel?.language) return;
    this.#panel?.close();
    this.#panel = new Panel(this, this.#client, this.#renderers, language);
  }

  get #pageWords() {
    return this.getAttribute("page")?.match(/\w+/g) ?? [];
  }

  #page() {
    if (!this.#pageWords.length) return;
    return import("./page-tools/index.js").then(
      ({ pageTools }) => (this.#pageTools ??= pageTools(this.#pageWords, this)),
    );
  }

  async #context() {
    const state = await (typeof this.context === "function" ? this.context() : this.context);
    if (!this.#pageWords.includes("text") || this.#client.memory.get("noPageText")) return state;
    return { state, pageText: await (await this.#page()).text() };
  }
}
