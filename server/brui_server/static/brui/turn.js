// One turn: what the user said, the model's thinking, the steps, the reply, and what the user can do next.

import { h, setText, textButton } from "./dom.js";
import { StepView, statusIcon } from "./step.js";
import { words } from "./words.js";

const MAY_BE_MARKDOWN = /[*_`[|~\\]|https?:\/\/|^\s*([-+>]|#+|\d+[.)])\s|^\s*---/im;
const REDRAW_MS = 60;

export class TurnView {
  turn;
  #client;
  #renderers;
  #stepViews = new Map();
  #said = h("span", { dir: "auto" });
  #bubble = h("p", { class: "said" }, h("span", { class: "unseen" }, `${words.you}: `), this.#said);
  #thinking = h("div");
  #steps = h("ul", { class: "steps" });
  #reply = new Reply();
  #ending = h("p", { class: "ending" });
  #card = h("div");
  #options = h("div", { class: "buttons" });
  #undo = textButton([statusIcon("undone"), words.undo], () => this.#once(() => this.#client.undo(this.turn.id)));
  #isLocked = false;

  constructor(client, renderers) {
    this.#client = client;
    this.#renderers = renderers;
    const parts = [this.#thinking, this.#steps, this.#reply.element, this.#ending, this.#card, this.#options];
    this.element = h("div", { class: "turn" }, this.#bubble, parts, this.#undo);
  }

  show(turn, isLast, card) {
    // An undo that fails leaves the turn as it was, and sends it again.
    if (turn !== this.turn) this.unlock();
    this.turn = turn;
    this.element.dataset.status = turn.status;
    this.element.classList.toggle("over", Boolean(turn.isOver));
    setText(this.#said, turn.text);
    this.#bubble.hidden = !turn.text;
    this.#showThinking(turn.thinking);
    this.#showSteps(turn.steps, turn.question?.steps ?? []);
    // The card, and later the steps, say the same as the question's sentence.
    const { reply, asked } = turn;
    this.#reply.show(asked && reply.endsWith(asked) ? reply.slice(0, -asked.length).trim() : reply, turn.status);
    setText(this.#ending, endingOf(turn) ?? "");
    if (this.#card.firstChild !== card) this.#card.replaceChildren(...(card ? [card] : []));
    this.#showOptions((isLast && turn.options) || []);
    this.#undo.hidden = !turn.undoable;
  }

  hideSteps(asked) {
    this.#showSteps(this.turn.steps, asked);
  }

  unlock() {
    this.#isLocked = false;
  }

  #showSteps(steps, asked) {
    const rows = steps
      .filter((step) => !asked.some(({ id }) => id === step.id))
      .map((step) => {
        const view = this.#stepViews.get(step.id) ?? new StepView();
        this.#stepViews.set(step.id, view);
        view.show(step, this.#renderers.get(step.action));
        return view.element;
      });
    const { children } = this.#steps;
    const isSame = rows.length === children.length && rows.every((row, index) => row === children[index]);
    if (!isSame) this.#steps.replaceChildren(...rows);
  }

  #showThinking(text) {
    if (!text) return;
    if (!this.#thinking.firstChild) {
      this.#thinking.append(
        h("details", { class: "thoughts" }, h("summary", {}, words.thoughts), h("p", { dir: "auto" })),
      );
    }
    setText(this.#thinking.querySelector("p"), text.trim());
    // It is open while there is nothing else to see, and from then on the user's to open.
    const { status, reply, steps } = this.turn;
    const isAlone = status === "running" && !reply && !steps.length;
    const details = this.#thinking.firstChild;
    if (isAlone !== details.classList.contains("live")) details.open = details.classList.toggle("live");
  }

  #showOptions(options) {
    if (options.length === this.#options.childElementCount) return;
    const choose = (option) => textButton(option, () => this.#once(() => this.#client.sendText(option)));
    this.#options.replaceChildren(...options.map(choose));
  }

  async #once(send) {
    if (this.#isLocked) return;
    this.#isLocked = true;
    if (!(await send())) this.unlock();
  }
}

function endingOf({ status, asked, steps }) {
  const hasLapsed = asked && steps.length && steps.every((step) => step.status === "skipped");
  return (
    { interrupted: words.stopped, failed: words.incomplete, lost: words.lost }[status] ??
    (hasLapsed ? words.lapsed : "")
  );
}

let drawMarkdown;

/** Plain text, until it looks like Markdown and the code for that has come. */
class Reply {
  element = h("div", { class: "reply", dir: "auto" });
  #text = "";
  #timer;

  show(text, status) {
    const isGrowing = status === "running";
    if (text === this.#text && (isGrowing || !this.#timer)) return;
    this.#text = text;
    if (isGrowing && this.element.classList.contains("markdown"))
      this.#timer ??= setTimeout(() => this.#draw(), REDRAW_MS);
    else this.#draw();
  }

  async #draw() {
    this.#timer = clearTimeout(this.#timer);
    const isMarkdown = MAY_BE_MARKDOWN.test(this.#text);
    const isDrawn = this.element.classList.toggle("markdown", Boolean(isMarkdown && drawMarkdown));
    this.element.replaceChildren(...(isDrawn ? drawMarkdown(this.#text) : [this.#text].filter(Boolean)));
    if (isMarkdown && !isDrawn) {
      ({ drawMarkdown } = await import("./markdown.js"));
      this.#draw();
    }
  }
}
