// The card's form: for each step, whether to keep it, and its fields. The server checks every edit again.

import { h } from "./dom.js";
import { objectField } from "./fields.js";
import { flatten } from "./schema.js";

/** How the server names what it refused: `arguments.guests[0].name: why`, with "; " between several. */
const REFUSAL = /\b(arguments\S*): (?:Value error, )?(.*?)(?=; arguments\b|(?<=\.) |$)/gs;

export class Editor {
  #parts;
  #problem = h("p", { class: "error", role: "alert", tabindex: -1 });

  constructor(steps) {
    this.#parts = steps.map((step) => part(step, steps.length > 1));
    this.element = h(
      "div",
      { class: "fields" },
      this.#parts.map(({ element }) => element),
      this.#problem,
    );
  }

  focus() {
    this.element.querySelector("input, select, textarea, button")?.focus();
  }

  check() {
    this.#problem.replaceChildren();
    const wrong = this.#fields().filter(({ field }) => !field.check());
    wrong[0]?.field.focus();
    return !wrong.length;
  }

  /** The steps to keep, as `brui_answer` takes them. */
  read() {
    return this.#kept().map(({ id, field }) => ({ id, arguments: field.read() }));
  }

  refuse(reason) {
    const fields = this.#fields().sort((a, b) => b.field.isChanged() - a.field.isChanged());
    const wrong = [...reason.matchAll(REFUSAL)].flatMap(([, place, why]) => {
      const { field } = fields.find((each) => each.place === place) ?? {};
      field?.showError(why);
      return field ?? [];
    });
    if (!wrong.length) this.#problem.textContent = reason;
    (wrong[0] ?? this.#problem).focus();
  }

  #kept() {
    return this.#parts.filter(({ keep }) => keep.checked);
  }

  #fields() {
    return this.#kept().flatMap(({ field }) => field.inner("arguments"));
  }
}

function part({ id, label, action, arguments: values, optional = {}, schema, preview }, canBeDropped) {
  // Without a schema, as from another reasoner, the values themselves tell which controls to show.
  const guessed = Object.entries(optional).map(([name, value]) => [name, { default: value }]);
  const root = schema ?? { properties: Object.fromEntries(guessed), required: Object.keys(values) };
  const field = objectField(flatten(root, root, values), values, root);
  const keep = h("input", { type: "checkbox", checked: true, onchange: () => (element.disabled = !keep.checked) });
  const title = h("b", {}, label || action);
  const legend = h("legend", {}, canBeDropped ? h("label", { class: "keep" }, keep, title) : title);
  const element = h(
    "fieldset",
    { class: "planned" },
    legend,
    field.element,
    preview && h("p", { class: "preview" }, preview),
  );
  return { id, keep, field, element };
}
