// The list of turns. A message touches only its own turn, however long the list is.

import { TurnView } from "./turn.js";
import { h, icon, setText } from "./dom.js";
import { words } from "./words.js";

export class Transcript {
  /** The latest turn. */
  last;
  #session;
  #views = new Map();
  #list = h("div", { class: "turns" });
  #heard = h("p", { class: "said heard", dir: "auto", hidden: true });

  constructor(session) {
    this.#session = session;
    const welcome = h("div", { class: "welcome" }, icon("logo"), h("h3", {}, words.welcome), words.welcomeHint);
    // Not live, or a screen reader would read a reply piece by piece. The panel announces it instead.
    this.element = h(
      "div",
      { class: "log", role: "log", "aria-live": "off", "aria-label": words.conversation, tabindex: 0 },
      h("div", { class: "page" }, this.#list, welcome, this.#heard),
    );
    this.element.addEventListener("click", ignoreSecondClick, { capture: true });
  }

  get steps() {
    return [...this.#views.values()].flatMap((view) => view.turn.steps);
  }

  replace(turns) {
    // A turn that stays keeps its view, and with it any edit in progress.
    const kept = new Set(turns.map((turn) => turn.id));
    for (const [id, view] of this.#views) {
      if (kept.has(id)) continue;
      this.#views.delete(id);
      view.element.remove();
    }
    for (const turn of turns) this.show(turn);
    this.last = turns.at(-1);
    this.unlock();
  }

  show(turn) {
    if (!this.#views.has(turn.id)) {
      this.#views.set(turn.id, new TurnView(this.#session));
      this.#list.append(this.#views.get(turn.id).element);
      this.last = turn;
    }
    if (turn.id === this.last.id) this.last = turn;
    const view = this.#views.get(turn.id);
    this.keepingFocus(() => view.show(turn), view.element);
  }

  showStep(turnId, step) {
    const turn = this.#views.get(turnId)?.turn;
    if (!turn) return;
    const index = turn.steps.findIndex(({ id }) => id === step.id);
    turn.steps[index < 0 ? turn.steps.length : index] = step;
    this.show(turn);
  }

  append(turnId, text) {
    this.#views.get(turnId)?.append(text);
  }

  showHeard(text) {
    setText(this.#heard, text);
    this.#heard.hidden = !text;
    if (text) this.scrollToEnd();
  }

  /** Lets buttons be pressed again, after a press that came to nothing. */
  unlock() {
    for (const view of this.#views.values()) view.unlock();
  }

  scrollToEnd() {
    // The log is laid out from its end, so it also stays there by itself while text is added.
    this.element.scrollTop = 0;
  }

  /** If `change` removes the focused control from `area`, the keyboard's place is not lost to the page. */
  keepingFocus(change, area) {
    const focused = this.element.getRootNode().activeElement;
    const isAffected = area.contains(focused ?? null);
    change();
    if (isAffected && !focused.checkVisibility()) this.element.focus();
  }
}

/** By the second click of a double click, another question or another turn's Undo may be under the pointer. */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}
