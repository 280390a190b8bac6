// The control for one value: its `input`, `read()` for the value, and `problem()` for what is wrong with that.

import { parse, stringify } from "../client/json.js";
import { h } from "./dom.js";
import { describe } from "./values.js";
import { words } from "./words.js";

const LONGEST_LINE = 40;
const INPUT_TYPES = { date: /^(\d{4}-\d\d-\d\d)?$/, time: /^(\d\d:\d\d(:\d\d)?)?$/, email: /^/ };

export function control(schema, value, isRequired) {
  const make = schema.choices
    ? choice
    : ({ boolean: checkbox, integer: number, number, string: text }[schema.type] ?? json);
  const { input, parse, problem } = make(schema, value, isRequired);
  // An empty text is a value like any other, unless the schema wants more of it.
  const mayBeEmptyText = make === text && !(schema.nullable || schema.format || schema.pattern || schema.minLength);
  const isEmpty = () => input.value === "" && !input.validity.badInput && !mayBeEmptyText;
  return {
    input,
    read: () => (isEmpty() ? (schema.nullable ? null : undefined) : parse()),
    problem() {
      if (isEmpty()) return isRequired && !schema.nullable ? words.required : "";
      return input.validationMessage || problem?.() || "";
    },
  };
}

function choice({ choices, nullable }, value, isRequired) {
  const offered = choices.filter((each) => each.value !== null);
  const chosen = offered.findIndex((each) => stringify(each.value) === stringify(value));
  const hasBlank = nullable || !isRequired || chosen < 0;
  const options = offered.map((each, index) =>
    h("option", { value: String(each.value) || " ", selected: index === chosen }, each.title ?? describe(each.value)),
  );
  const input = h("select", {}, hasBlank && h("option", { value: "" }, "–"), options);
  return { input, parse: () => offered[input.selectedIndex - hasBlank].value };
}

function checkbox(schema, value) {
  const input = h("input", { type: "checkbox", checked: value === true });
  return { input, parse: () => input.checked };
}

function number({ type, minimum, maximum }, value) {
  const input = h("input", { type: "number", step: "any", min: minimum, max: maximum, value: value ?? undefined });
  // As a Number, a long id would be rounded.
  const isLong = () => /^-?\d{16,}$/.test(input.value) && JSON.rawJSON;
  return {
    input,
    parse: () => (isLong() ? BigInt(input.value) : input.valueAsNumber),
    problem: () => type === "integer" && !Number.isInteger(input.valueAsNumber) && words.notWhole,
  };
}

function text({ format }, given) {
  const value = given ?? "";
  const isLong = value.length > LONGEST_LINE || /[\r\n]/.test(value);
  // A picker would blank a value that it cannot show, such as a time with a zone.
  const type = INPUT_TYPES[format]?.test?.(value) ? format : "text";
  const input = isLong ? h("textarea", { dir: "auto", rows: 3 }, value) : h("input", { type, dir: "auto", value });
  return { input, parse: () => (type === "time" && input.value.length === 5 ? `${input.value}:00` : input.value) };
}

/** For what has no schema of its own. Where any value will do, plain words are a text. */
function json({ type }, value) {
  const shown = value == null ? "" : stringify(value);
  const input = shown.length > LONGEST_LINE ? h("textarea", { rows: 3 }, shown) : h("input", { value: shown });
  const parsed = () => {
    try {
      return parse(input.value);
    } catch {
      return type ? undefined : input.value;
    }
  };
  return { input, parse: parsed, problem: () => parsed() === undefined && words.notJson };
}
