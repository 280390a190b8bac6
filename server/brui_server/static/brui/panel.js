// The frame around the conversation: header, statuses, notices and announcements.

import { Composer } from "./composer.js";
import { Transcript } from "./transcript.js";
import { h, icon, iconButton, setText, textButton } from "./dom.js";
import { words } from "./words.js";

const BUSY = ["thinking", "acting", "speaking"];
const ANNOUNCEMENT_MS = 5000;

export class Panel {
  #host;
  #session;
  #connection = h("p", { class: "connection", role: "status" });
  #agent = h("p", { class: "agent" });
  #stop = textButton(words.stop, () => this.#session.interrupt());
  #quiet = iconButton("speaker", words.quiet, () => this.#session.setQuiet(!this.#session.voice.isQuiet));
  #launcher = iconButton("logo", words.open, () => this.#collapse(false));
  #outage = h("div", { role: "alert" });
  #notice = h("div", { role: "alert" });
  #announcer = h("div", { class: "unseen", "aria-live": "polite" });
  #unannounced;

  constructor(host, session) {
    this.#host = host;
    this.#session = session;
    this.composer = new Composer(session);
    this.transcript = new Transcript(session);
    this.#quiet.append(icon("quiet"));
    const heading = host.getAttribute("heading") ?? words.heading;
    const panel = h(
      "aside",
      { class: "panel", part: "panel", "aria-label": heading },
      this.#header(heading),
      this.transcript.element,
      this.#outage,
      this.#notice,
      h("div", { class: "activity" }, this.#agent, this.#stop),
      this.composer.element,
      this.#announcer,
    );
    this.#handleKeys(panel);
    this.#launcher.part = "launcher";
    const frame = h("div", { class: "frame", hidden: true }, panel, this.#launcher);
    const href = new URL("sidebar.css", import.meta.url);
    const style = h("link", { rel: "stylesheet", href, onload: () => (frame.hidden = false) });
    host.attachShadow({ mode: "open" }).append(style, frame);
    const remembered = session.memory.get("collapsed");
    if (remembered) host.toggleAttribute("collapsed", remembered === "true");
  }

  showConnection(status) {
    this.#host.dataset.connection = status;
    setText(this.#connection, words[status]);
    const problem = { reconnecting: words.serverLost, refused: words.serverRefused }[status];
    this.#showNotice(
      this.#outage,
      problem,
      textButton(words.retry, () => this.#session.reconnect()),
    );
    if (status !== "connected") this.transcript.showHeard("");
    else if (this.#notice.textContent === words.notSent) this.notify("");
  }

  showAgent(state) {
    const { voice } = this.#session;
    this.#host.dataset.agent = state;
    setText(this.#agent, words[state]);
    this.transcript.keepingFocus(() => (this.#stop.hidden = !BUSY.includes(state)), this.#stop);
    this.#quiet.ariaPressed = voice.isQuiet;
    this.composer.showVoice(state !== "offline");
  }

  showTurn(turn) {
    this.transcript.show(turn);
    if (turn.status === "running") {
      this.#unannounced = turn.id;
    } else if (turn.id === this.#unannounced) {
      this.#unannounced = undefined;
      // A screen reader gets the reply once and whole, unless it is being spoken anyway.
      if (turn.kind !== "spoken" || this.#session.voice.isQuiet) this.#announce(turn.reply);
    }
  }

  /** After the server has refused a sentence, an answer or an undo. */
  takeBack() {
    this.composer.restore();
    this.transcript.unlock();
  }

  notify(text) {
    this.#showNotice(
      this.#notice,
      text,
      iconButton("close", words.dismiss, () => this.notify("")),
    );
  }

  #showNotice(region, text, button) {
    const notice = text ? [h("div", { class: "notice" }, h("p", {}, text), button)] : [];
    this.transcript.keepingFocus(() => region.replaceChildren(...notice), region);
  }

  #announce(text) {
    const announcement = h("p", {}, text);
    this.#announcer.append(announcement);
    setTimeout(() => announcement.remove(), ANNOUNCEMENT_MS);
  }

  #header(heading) {
    const collapse = iconButton("close", words.collapse, () => this.#collapse(true));
    return h(
      "div",
      { class: "header" },
      h("span", { class: "mark" }, icon("logo")),
      h("div", { class: "titles" }, h("h2", {}, heading), this.#connection),
      this.#quiet,
      iconButton("reset", words.reset, () => this.#session.reset()),
      collapse,
    );
  }

  #handleKeys(panel) {
    // To the page, these come from <brui-sidebar> and not from a text box, and would set off its shortcuts.
    for (const type of ["keydown", "keyup", "keypress"])
      panel.addEventListener(type, (event) => event.stopPropagation());
    panel.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Escape" && !isComposing && !this.#stop.hidden) this.#session.interrupt();
    });
  }

  #collapse(isCollapsed) {
    this.#host.toggleAttribute("collapsed", isCollapsed);
    this.#session.memory.set("collapsed", String(isCollapsed));
    (isCollapsed ? this.#launcher : this.composer).focus();
  }
}
