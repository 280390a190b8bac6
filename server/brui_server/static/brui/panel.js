// The frame around the conversation: header, statuses, notices and announcements.

import { Composer } from "./composer.js";
import { h, icon, iconButton, keepingFocus, loadStyle, setText, textButton } from "./dom.js";
import { words } from "./words.js";

const BUSY = ["thinking", "acting", "speaking"];
const ANNOUNCEMENT_MS = 5000;

export class Panel {
  #host;
  #client;
  #renderers;
  #composer;
  #transcript;
  #isLoading;
  #unannounced;
  #connection = h("p", { class: "connection", role: "status" });
  #agent = h("p", { class: "agent" });
  #stop = textButton(words.stop, () => this.#client.interrupt());
  #quiet = iconButton("speaker", words.quiet, () => this.#toggleQuiet());
  #launcher = iconButton("logo", words.open, () => this.#collapse(false));
  #outage = h("div", { role: "alert" });
  #notice = h("div", { role: "alert" });
  #announcer = h("div", { class: "unseen", "aria-live": "polite" });
  #welcome = h("div", { class: "welcome" }, icon("logo"), h("h3", {}, words.welcome), words.welcomeHint);
  // Not live, or a screen reader would read a reply piece by piece. The announcer has it whole.
  #log = h("div", { class: "log", role: "log", "aria-live": "off", "aria-label": words.conversation, tabindex: 0 });

  constructor(host, client, renderers, language) {
    this.#host = host;
    this.#client = client;
    this.#renderers = renderers;
    this.language = language;
    this.#composer = new Composer(client);
    this.#quiet.append(icon("quiet"));
    this.#log.append(h("div", { class: "page" }, this.#welcome));
    const heading = host.getAttribute("heading") ?? words.heading;
    const panel = h(
      "aside",
      { class: "panel", part: "panel", "aria-label": heading },
      this.#header(heading),
      this.#log,
      this.#outage,
      this.#notice,
      h("div", { class: "activity" }, this.#agent, this.#stop, this.#pageTextSwitch()),
      this.#composer.element,
    );
    // To the page, these come from <brui-sidebar> and not from a text box, and would set off its shortcuts.
    for (const type of ["keydown", "keyup", "keypress"]) panel.addEventListener(type, (event) => this.#onKey(event));
    this.#composer.element.addEventListener("input", () => this.#loadTranscript());
    this.#launcher.part = "launcher";
    this.#launcher.append(h("span", { class: "badge" }, words.asking));
    const frame = h("div", { class: "frame", lang: language, hidden: true }, panel, this.#launcher, this.#announcer);
    host.shadowRoot.replaceChildren(frame);
    loadStyle(frame, "sidebar.css").then(() => (frame.hidden = false));
    const remembered = client.memory.get("collapsed");
    if (remembered) host.toggleAttribute("collapsed", remembered === "true");
    this.close = client.on((event) => this.#take(event));
    this.#showConnection();
    this.showTurns();
  }

  showTurns() {
    if (this.#transcript) this.#transcript.showAll();
    else if (this.#client.turns.length) this.#loadTranscript();
  }

  #take(event) {
    const { type, turn, code, text } = event;
    this.#composer.take(event);
    this.#transcript?.take(event);
    if (type === "change" || type === "voice" || this.#client.waiting.length) this.#loadTranscript();
    if (type === "status") this.#showConnection();
    if (type === "agent") this.#showAgent();
    if (type === "problem") this.#notify(text ?? words[code]);
    if (type === "cleared") this.#announcer.replaceChildren();
    if (type === "cleared" || type === "sending") this.#notify();
    if (type === "turn") this.#announce(turn);
  }

  /** Turns are drawn by code that an empty sidebar does not need. */
  async #loadTranscript() {
    if (this.#isLoading || this.#client.status !== "connected") return;
    this.#isLoading = true;
    try {
      const [{ Transcript }] = await Promise.all([import("./transcript.js"), loadStyle(this.#log, "turns.css")]);
      this.#transcript = new Transcript(this.#client, this.#renderers, this.#welcome);
    } catch {
      this.#isLoading = false;
      this.#notify(words.notLoaded);
    }
  }

  #showConnection() {
    const { status } = this.#client;
    this.#host.dataset.connection = status;
    setText(this.#connection, words[status]);
    const problem = { reconnecting: words.serverLost, refused: words.serverRefused, elsewhere: words.takenOver }[
      status
    ];
    const retry = textButton(status === "elsewhere" ? words.takeBack : words.retry, () => this.#client.connect());
    this.#showNotice(this.#outage, problem, retry);
    if (status === "connected" && this.#notice.textContent === words.notSent) this.#notify();
    this.#showAgent();
  }

  #showAgent() {
    const { agentState: state, speak } = this.#client;
    this.#host.dataset.agent = state;
    setText(this.#agent, words[state]);
    keepingFocus(this.#stop, () => (this.#stop.hidden = !BUSY.includes(state)));
    this.#launcher.ariaDescription = state === "asking" ? words.asking : null;
    this.#quiet.ariaPressed = speak === "never";
  }

  #toggleQuiet() {
    this.#client.speak = this.#client.speak === "never" ? "auto" : "never";
    this.#showAgent();
  }

  #notify(text) {
    this.#showNotice(
      this.#notice,
      text,
      iconButton("close", words.dismiss, () => this.#notify()),
    );
  }

  #showNotice(region, text, button) {
    const notice = text ? [h("div", { class: "notice" }, h("p", {}, text), button)] : [];
    keepingFocus(region, () => region.replaceChildren(...notice));
  }

  /** A screen reader gets the reply once and whole, unless it is being spoken anyway. */
  #announce({ id, status, kind, reply }) {
    if (status === "running") this.#unannounced = id;
    if (status === "running" || id !== this.#unannounced) return;
    this.#unannounced = undefined;
    if (kind === "spoken" && this.#client.speak !== "never") return;
    const announcement = this.#announcer.appendChild(h("p", {}, reply));
    setTimeout(() => announcement.remove(), ANNOUNCEMENT_MS);
  }

  #header(heading) {
    return h(
      "div",
      { class: "header" },
      h("span", { class: "mark" }, icon("logo")),
      h("div", { class: "titles" }, h("h2", {}, heading), this.#connection),
      this.#quiet,
      iconButton("reset", words.reset, () => this.#client.newConversation()),
      iconButton("close", words.collapse, () => this.#collapse(true)),
    );
  }

  #pageTextSwitch() {
    const { memory } = this.#client;
    const onchange = ({ target }) => memory.set("noPageText", target.checked ? "" : "yes");
    const box = h("input", { type: "checkbox", role: "switch", checked: !memory.get("noPageText"), onchange });
    return h("label", { class: "page-text", title: words.pageTextHint }, box, words.pageText);
  }

  #onKey(event) {
    event.stopPropagation();
    const isEscape = event.type === "keydown" && event.key === "Escape" && !event.isComposing;
    if (isEscape && !this.#stop.hidden) this.#client.interrupt();
  }

  #collapse(isCollapsed) {
    this.#host.toggleAttribute("collapsed", isCollapsed);
    this.#client.memory.set("collapsed", String(isCollapsed));
    (isCollapsed ? this.#launcher : this.#composer).focus();
  }
}
