// The question: confirm, edit or cancel.

import { h, textButton } from "./dom.js";
import { flatten } from "./schema.js";
import { describe, folded, isRecord } from "./values.js";
import { words } from "./words.js";

export class Card {
  #client;
  #steps;
  #turnId;
  #list;
  #editor;
  #isLocked = false;
  #awaitsVerdict = false;

  constructor(client, steps, subject) {
    this.#client = client;
    this.#steps = steps;
    this.subject = subject;
    client.editedStepId = undefined;
    this.#list = h("div", {}, steps.map(summary));
    const isEditable =
      steps.length > 1 || steps.some((step) => Object.keys({ ...step.optional, ...step.arguments }).length);
    const edit = textButton(words.edit, () => this.#edit(edit));
    const onsubmit = (event) => {
      event.preventDefault();
      if (!this.#editor) this.#answer(true);
      else if (this.#editor.check()) this.#answer(this.#editor.read());
    };
    const confirm = h("button", { class: "plain primary" }, words.confirm);
    const cancel = textButton(words.cancel, () => this.#answer(false));
    this.element = h(
      "form",
      { class: "card", "aria-label": words.question, novalidate: true, autocomplete: "off", onsubmit },
      h("h3", {}, words.question),
      this.#list,
      h("div", { class: "buttons" }, confirm, isEditable && edit, cancel),
    );
  }

  /** A turn that puts the same question again after edits has refused them. Gives whether the form now says why. */
  askIn({ id, kind, reply, asked = "" }) {
    if (id === this.#turnId) return false;
    const isRefusal = this.#awaitsVerdict && kind === "answer";
    if (isRefusal) this.#editor.refuse(reply.slice(0, reply.length - asked.length).trim());
    this.#turnId = id;
    this.#awaitsVerdict = false;
    this.unlock();
    return isRefusal;
  }

  unlock() {
    this.#isLocked = false;
  }

  async #edit(button) {
    const { Editor } = await import("./editor.js");
    if (this.#editor) return;
    this.#editor = new Editor(this.#steps);
    this.#client.editedStepId = this.#steps[0].id;
    this.#list.replaceChildren(this.#editor.element);
    button.remove();
    this.#editor.focus();
  }

  async #answer(approve) {
    if (this.#isLocked) return;
    this.#isLocked = true;
    this.#awaitsVerdict = Array.isArray(approve);
    if (!(await this.#client.answer(this.#turnId, approve))) this.unlock();
  }
}

/** A yes also covers the defaults of what was left out, so those show too. */
function summary({ label, action, arguments: values, defaults, titles, schema, preview, repeat }) {
  const shown = labelled({ ...values, ...defaults, ...values }, schema, schema);
  return h(
    "div",
    { class: "planned" },
    h("b", {}, label || action),
    Object.keys(shown).length && definitions(shown, titles, (value) => folded(describe(value), nested(value))),
    repeat && h("p", { class: "preview" }, words.repeat),
    preview && h("p", { class: "preview" }, preview),
  );
}

/** Each choice by the label that its schema gives it. */
function labelled(value, declared, root) {
  const { choices, items, properties } = flatten(declared, root, value);
  if (Array.isArray(value)) return value.map((each) => labelled(each, items, root));
  if (!isRecord(value)) return choices?.find((choice) => choice.value === value)?.title ?? value;
  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => [name, labelled(each, properties?.[name], root)]),
  );
}

function definitions(record, titles, draw) {
  const rows = Object.entries(record).flatMap(([name, value]) => [
    h("dt", {}, titles?.[name] ?? name),
    h("dd", { dir: "auto" }, draw(value)),
  ]);
  return h("dl", {}, rows);
}

function nested(value) {
  if (isRecord(value) && Object.keys(value).length) return definitions(value, undefined, nested);
  if (Array.isArray(value) && value.some(isRecord))
    return h(
      "div",
      { class: "items" },
      value.map((each) => h("div", {}, nested(each))),
    );
  return describe(value);
}
