// The question: confirm, edit or cancel. The server checks every edit against the schema.

import { stringify } from "./connection.js";
import { h, textButton } from "./dom.js";
import { words } from "./words.js";

export function describe(value) {
  return typeof value === "string" ? value : stringify(value);
}

/** Calls `answer` with true, false, or the steps to keep. */
export function card(steps, answer) {
  let editors;
  const list = h("div", {}, steps.map(summary));
  const edit = textButton(words.edit, () => {
    editors = steps.map((step) => editor(step, steps.length > 1));
    list.replaceChildren(...editors.map(({ element }) => element));
    edit.remove();
    list.querySelector("input, textarea").focus();
  });
  const onsubmit = (event) => {
    event.preventDefault();
    answer(editors?.flatMap(({ read }) => read()) ?? true);
  };
  return h(
    "form",
    { class: "card", "aria-label": words.question, onsubmit },
    h("h3", {}, words.question),
    list,
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "plain primary" }, words.confirm),
      (steps.length > 1 || isEditable(steps[0])) && edit,
      textButton(words.cancel, () => answer(false)),
    ),
  );
}

function summary(step) {
  const rows = Object.entries(step.arguments).flatMap(([name, value]) => [
    h("dt", {}, name),
    h("dd", { dir: "auto" }, describe(value)),
  ]);
  return h(
    "div",
    { class: "planned" },
    h("b", {}, step.label || step.action),
    rows.length && h("dl", {}, rows),
    step.preview && h("p", { class: "preview" }, step.preview),
  );
}

/** An edit would round a number beyond 2^53. */
function isEditable(step) {
  const isExact = (value) =>
    value instanceof Object
      ? Object.values(value).every(isExact)
      : typeof value === "string" || Math.abs(Number(value)) < 2 ** 53;
  return editable(step).length > 0 && isExact(step.arguments);
}

/** The names and first values of a step's fields: its arguments, then those that the model left out. */
function editable(step) {
  return Object.entries({ ...step.arguments, ...step.optional, ...step.arguments });
}

function editor(step, canBeDropped) {
  const keep = h("input", { type: "checkbox", checked: true });
  const fields = isEditable(step) ? editable(step).map(([name, value]) => field(name, value, step.arguments[name])) : [];
  const title = h("b", {}, step.label || step.action);
  const element = h(
    "fieldset",
    { class: "planned" },
    h("legend", {}, canBeDropped ? h("label", { class: "keep" }, keep, title) : title),
    fields.map(({ name, input }) => h("label", { class: "field" }, h("span", {}, name), input)),
  );
  keep.onchange = () => (element.disabled = !keep.checked);
  const read = () => {
    if (!keep.checked) return [];
    const values = Object.fromEntries(fields.map(({ name, read }) => [name, read()]));
    return { id: step.id, arguments: fields.length ? values : undefined };
  };
  return { element, read };
}

function field(name, value, given) {
  const [input, parse] = control(value);
  // An untouched value goes back as it came, or stays out: a text box would change its line ends.
  let isTouched = false;
  input.oninput = () => {
    isTouched = true;
    try {
      parse();
      input.setCustomValidity("");
    } catch {
      input.setCustomValidity(words.notJson);
    }
  };
  return { name, input, read: () => (isTouched && parse() !== value ? parse() : given) };
}

/** The control that suits a value, and a function that reads it. */
function control(value) {
  if (typeof value === "boolean") {
    const box = h("input", { type: "checkbox", checked: value });
    return [box, () => box.checked];
  }
  if (typeof value === "number") {
    const box = h("input", { type: "number", step: "any", required: true, value });
    return [box, () => box.valueAsNumber];
  }
  if (value === null) {
    const box = h("input", { dir: "auto" });
    return [box, () => jsonOrText(box.value)];
  }
  const text = describe(value);
  const isShort = /^.{0,40}$/.test(text);
  const box = isShort ? h("input", { dir: "auto", value: text }) : h("textarea", { dir: "auto" }, text);
  return [box, () => (typeof value === "string" ? box.value : JSON.parse(box.value))];
}

function jsonOrText(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text || null;
  }
}
