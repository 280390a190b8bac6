// The element: what a page can set, call and hear.

import { ClientTools } from "./tools.js";
import { Session } from "./session.js";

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
  static observedAttributes = ["collapsed", "hidden"];
  #tools = new ClientTools();
  #getGrant;
  #session;
  #started = pageReady.then(() => (this.#session = new Session(this, this.#tools)));
  // An open socket would keep the page out of the browser's back-forward cache.
  #onPageHide = () => this.#session?.close();
  #onPageShow = ({ persisted }) => persisted && this.#session?.open();

  constructor() {
    super();
    // A value that was set before this script loaded would hide the setter.
    this.#getGrant = this.getGrant;
    delete this.getGrant;
  }

  connectedCallback() {
    addEventListener("pagehide", this.#onPageHide);
    addEventListener("pageshow", this.#onPageShow);
    this.#started.then((session) => this.isConnected && session.open());
  }

  disconnectedCallback() {
    removeEventListener("pagehide", this.#onPageHide);
    removeEventListener("pageshow", this.#onPageShow);
    // An element that is only being moved keeps its socket.
    this.#started.then((session) => this.isConnected || session.close());
  }

  attributeChangedCallback(name, before, value) {
    // A microphone that cannot be seen must not go on listening.
    if (value !== null) this.#session?.voice.stop();
  }

  get getGrant() {
    return this.#getGrant;
  }

  set getGrant(getGrant) {
    // Frameworks set a new function at each render, which is no reason to reconnect.
    const isFirst = !this.#getGrant;
    this.#getGrant = getGrant;
    if (isFirst && getGrant && this.isConnected) this.#session?.reconnect();
  }

  /** Serves an action of `type: client`. Returns a function that removes the handler again. */
  registerClientTool(actionName, handler) {
    return this.#tools.register(actionName, handler);
  }

  /** Sends a sentence as if it had been typed. Resolves to whether it was sent. */
  async send(text) {
    return (await this.#started).say(text);
  }

  /** Starts a new conversation, with a new grant. */
  async reset() {
    (await this.#started).reset();
  }
}
