// A form's fields for a value and its schema. An untouched field gives its value back exactly, or stays out.

import { control } from "./controls.js";
import { h, iconButton, textButton } from "./dom.js";
import { flatten } from "./schema.js";
import { words } from "./words.js";

let errorCount = 0;

class Field {
  #error = h("p", { class: "error", role: "alert", id: `error-${errorCount++}` });
  #isTouched = false;

  constructor(given) {
    this.given = given;
  }

  isChanged() {
    return this.#isTouched;
  }

  touch() {
    this.#isTouched = true;
    this.showError("");
  }

  /** `marked` is what a screen reader hears the error with. */
  frame(element, marked) {
    this.marked = marked;
    this.element = element;
    marked.setAttribute("aria-describedby", this.#error.id);
    element.append(this.#error);
  }

  showError(text) {
    this.#error.textContent = text;
  }

  check() {
    this.showError("");
    return true;
  }

  focus() {
    this.element.querySelector("input, select, textarea, button").focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "center" });
  }

  /** The fields within, each with its place in the arguments. */
  inner() {
    return [];
  }
}

class ValueField extends Field {
  #control;

  constructor(label, schema, given, isRequired) {
    super(given);
    this.#control = control(schema, given === undefined ? schema.default : given, isRequired);
    const { input } = this.#control;
    input.oninput = () => this.touch();
    const row = h("label", { class: "field", title: schema.description }, h("span", {}, label), input);
    this.frame(h("div", {}, row), input);
    // A new item has no value to fall back on.
    if (isRequired && given === undefined) this.touch();
  }

  showError(text) {
    super.showError(text);
    this.marked.ariaInvalid = Boolean(text);
  }

  check() {
    const problem = this.isChanged() ? this.#control.problem() : "";
    this.showError(problem);
    return !problem;
  }

  read() {
    return this.isChanged() ? this.#control.read() : this.given;
  }
}

/** A list, or a nested object, which is a list of one at most. Its items are made on demand, so a schema may recur. */
class GroupField extends Field {
  #items = [];
  #isList;
  #schema;
  #makeItem;
  #isFixed;
  #rows = h("div");
  #add = textButton(words.add, () => {
    this.touch();
    this.#append().element.querySelector("input, select, textarea, button")?.focus();
  });

  constructor(label, schema, given, isRequired, root) {
    super(given);
    this.#schema = schema;
    this.#isList = schema.type === "array";
    this.#isFixed = !this.#isList && isRequired && !schema.nullable;
    this.#makeItem = (value, index) =>
      this.#isList
        ? field(`${label} ${index + 1}`, schema.prefixItems?.[index] ?? schema.items, value, true, root)
        : objectField(schema, value ?? {}, root);
    this.#add.ariaLabel = `${words.add}: ${label}`;
    this.label = label;
    const group = h(
      "fieldset",
      { class: "group" },
      h("legend", { title: schema.description }, label),
      this.#rows,
      this.#add,
    );
    this.frame(group, group);
    const start = given === undefined ? schema.default : given;
    for (const value of this.#isList ? (start ?? []) : start || this.#isFixed ? [start] : []) this.#append(value);
    if (isRequired && given === undefined) this.touch();
  }

  isChanged() {
    return super.isChanged() || this.#items.some((item) => item.isChanged());
  }

  read() {
    if (!this.isChanged()) return this.given;
    const values = this.#items.map((item) => item.read());
    return this.#isList ? values : (values[0] ?? (this.#schema.nullable ? null : undefined));
  }

  inner(place) {
    if (!this.#isList) return this.#items[0]?.inner(place) ?? [];
    return this.#items.flatMap((item, index) => withInner(item, `${place}[${index}]`));
  }

  #append(value) {
    const item = this.#makeItem(value, this.#items.length);
    const remove = iconButton("close", `${words.remove}: ${item.label ?? this.label}`, () => {
      this.#items.splice(this.#items.indexOf(item), 1);
      row.remove();
      this.touch();
      this.#add.hidden = false;
      this.#add.focus();
    });
    const row = h("div", { class: "item" }, item.element, !this.#isFixed && remove);
    this.#rows.append(row);
    this.#add.hidden = this.#items.push(item) >= (this.#isList ? this.#schema.maxItems : 1);
    return item;
  }
}

function field(label, declared, given, isRequired, root) {
  const schema = flatten(declared ?? {}, root, given);
  const start = given ?? schema.default;
  const isList = schema.type === "array" && Object.keys(schema.items ?? schema.prefixItems ?? {}).length;
  const isGroup =
    !schema.choices && (isList ? Array.isArray(start ?? []) : schema.type === "object" && schema.properties);
  const made = isGroup
    ? new GroupField(label, schema, given, isRequired, root)
    : new ValueField(label, schema, given, isRequired);
  return Object.assign(made, { label });
}

export function objectField({ properties = {}, required = [] }, given, root) {
  const fields = Object.keys({ ...properties, ...given }).map((name) => {
    const value = Object.hasOwn(given, name) ? given[name] : undefined;
    return [name, field(properties[name]?.title ?? name, properties[name], value, required.includes(name), root)];
  });
  return {
    element: h(
      "div",
      {},
      fields.map(([, each]) => each.element),
    ),
    isChanged: () => fields.some(([, each]) => each.isChanged()),
    read: () => Object.fromEntries(fields.map(([name, each]) => [name, each.read()])),
    inner: (place) => fields.flatMap(([name, each]) => withInner(each, `${place}.${name}`)),
  };
}

function withInner(each, place) {
  return [{ field: each, place }, ...each.inner(place)];
}
