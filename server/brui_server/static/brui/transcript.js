// The list of turns, and below it what is yet to become one. A message touches only its own turn.

import { stringify } from "../client/json.js";
import { Card } from "./card.js";
import { h, iconButton, keepingFocus, setText } from "./dom.js";
import { TurnView } from "./turn.js";
import { words } from "./words.js";

export class Transcript {
  #client;
  #renderers;
  #log;
  #views = new Map();
  #last;
  /** The latest question's card. If the same question is put again, so is the card, with the user's edits. */
  #card;
  #list = h("div", { class: "turns" });
  #waiting = h("div", { class: "waiting" });
  #heard = h("p", { class: "said heard", dir: "auto", hidden: true });

  constructor(client, renderers, welcome) {
    this.#client = client;
    this.#renderers = renderers;
    this.#log = welcome.closest(".log");
    welcome.before(this.#list, this.#waiting, this.#heard);
    this.#log.addEventListener("click", ignoreSecondClick, { capture: true });
    this.showAll();
  }

  take({ type, turn }) {
    if (type === "change") this.#show(turn);
    if (type === "cleared") this.#clear();
    if (type === "waiting" || type === "agent") this.#showWaiting();
    if (type === "voice") this.#showHeard();
    if (type === "sending") this.#scrollToEnd();
    if (type === "status" || type === "problem" || type === "unsent") this.#unlock();
  }

  showAll() {
    for (const turn of this.#client.turns) this.#show(turn);
    this.#showWaiting();
    this.#showHeard();
  }

  #show(turn) {
    if (!this.#views.has(turn.id)) {
      const earlier = this.#last;
      this.#views.set(turn.id, (this.#last = new TurnView(this.#client, this.#renderers)));
      this.#list.append(this.#last.element);
      if (earlier) this.#draw(earlier, earlier.turn);
    }
    this.#draw(this.#views.get(turn.id), turn);
    if (!turn.question || turn !== this.#last.turn) return;
    // A later turn may ask again about an earlier one's steps, which then stand on the card alone.
    for (const view of this.#views.values()) if (view !== this.#last) view.hideSteps(turn.question.steps);
    if (this.#card.askIn(turn)) this.#last.element.classList.add("refusal");
  }

  #draw(view, turn) {
    const isLast = view === this.#last;
    const card = isLast && turn.question ? this.#cardFor(turn.question) : undefined;
    keepingFocus(view.element, () => view.show(turn, isLast, card?.element));
  }

  #cardFor({ steps }) {
    const subject = stringify(steps.map((step) => [step.id, step.arguments, step.preview]));
    if (!steps.length || subject !== this.#card?.subject) this.#card = new Card(this.#client, steps, subject);
    return this.#card;
  }

  #showWaiting() {
    const rows = this.#client.waiting.map(({ id, text, state }) => {
      const isWaiting = state === "waiting";
      const why = this.#client.agentState === "asking" ? words.afterAnswer : words.queued;
      const withdraw = isWaiting && iconButton("close", words.withdraw, () => this.#client.withdraw(id));
      const note = h("p", { class: "note" }, isWaiting ? why : words.sending, withdraw);
      return h("div", {}, h("p", { class: "said", dir: "auto" }, text), note);
    });
    keepingFocus(this.#waiting, () => this.#waiting.replaceChildren(...rows));
  }

  #showHeard() {
    const text = this.#client.voice?.heard ?? "";
    setText(this.#heard, text);
    this.#heard.hidden = !text;
    if (text) this.#scrollToEnd();
  }

  #clear() {
    this.#views.clear();
    this.#last = this.#card = undefined;
    this.#list.replaceChildren();
    this.showAll();
  }

  /** Lets buttons be pressed again, after a press that came to nothing. */
  #unlock() {
    for (const each of [this.#card, ...this.#views.values()]) each?.unlock();
  }

  #scrollToEnd() {
    // The log is laid out from its end, so it also stays there by itself while text is added.
    this.#log.scrollTop = 0;
  }
}

/** By the second click of a double click, another question or another turn's Undo may be under the pointer. */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button") || event.target.closest(".result, .fields")) return;
  event.preventDefault();
  event.stopPropagation();
}
