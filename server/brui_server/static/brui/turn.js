// One turn: what the user said, the steps, the reply, and a question or an undo.

import { card, describe } from "./card.js";
import { h, icon, setText, textButton } from "./dom.js";
import { words } from "./words.js";

export class TurnView {
  turn;
  #session;
  #said = h("span", { dir: "auto" });
  #bubble = h("p", { class: "said" }, h("span", { class: "unseen" }, `${words.you}: `), this.#said);
  #steps = h("ul", { class: "steps" });
  #reply = h("p", { class: "reply", dir: "auto" });
  #ending = h("p", { class: "ending" });
  #card = h("div");
  #undo = textButton([icon("undone"), words.undo], () => this.#once(() => this.#session.undo(this.turn.id)));
  #question;
  #isLocked = false;

  constructor(session) {
    this.#session = session;
    const parts = [this.#bubble, this.#steps, this.#reply, this.#ending, this.#card, this.#undo];
    this.element = h("div", { class: "turn" }, parts);
  }

  show(turn) {
    this.turn = turn;
    this.element.dataset.status = turn.status;
    setText(this.#said, turn.text);
    setText(this.#reply, turn.reply);
    this.#bubble.hidden = !turn.text;
    setText(this.#ending, { interrupted: words.stopped, failed: words.incomplete }[turn.status] ?? "");
    const asked = new Set(turn.question?.steps.map((step) => step.id));
    this.#steps.replaceChildren(...turn.steps.filter((step) => !asked.has(step.id)).map(stepRow));

    const question = describe(turn.question);
    if (question !== this.#question || this.#undo.hidden === turn.undoable) this.unlock();
    this.#undo.hidden = !turn.undoable;
    if (question === this.#question) return;
    this.#question = question;
    const answer = (approve) => this.#once(() => this.#session.answer(turn.id, approve));
    this.#card.replaceChildren(...(question ? [card(turn.question.steps, answer)] : []));
  }

  append(text) {
    this.turn.reply += text;
    this.#reply.append(text);
    this.#reply.normalize();
  }

  unlock() {
    this.#isLocked = false;
  }

  /** One answer or undo at a time. */
  async #once(send) {
    if (this.#isLocked) return;
    this.#isLocked = true;
    if (!(await send())) this.unlock();
  }
}

function stepRow({ label, action, arguments: values, status, reason }) {
  const details = Object.entries(values).map(([name, value]) => `${name}: ${describe(value)}`);
  return h(
    "li",
    { class: "step", "data-status": status },
    icon(status),
    h("b", {}, label || action),
    h("span", { class: "state" }, words[status] ?? status),
    details.length && h("span", { class: "details" }, details.join(" · ")),
    reason && h("span", { class: "reason" }, reason),
  );
}
