// A page's controls as a tool's arguments. A field has a `schema`, and can `read`, `write` and name a value's `problem`.

import { labelOf, labelOfGroup, slug, tidy, unique } from "./labels.js";
import { isSecret, withoutCardNumbers } from "./secrets.js";
import { isShown, KEPT_OUT } from "./sight.js";
import { say } from "./words.js";

const NOT_FILLED =
  "[type=hidden], [type=file], [type=submit], [type=reset], [type=button], [type=image], :disabled, [readonly]";
const FORMATS = {
  email: { format: "email" },
  url: { format: "uri" },
  date: { format: "date" },
  time: { pattern: "^\\d\\d:\\d\\d(:\\d\\d)?$", hint: "24-hour HH:MM" },
  month: { pattern: "^\\d{4}-\\d\\d$", hint: "YYYY-MM" },
  week: { pattern: "^\\d{4}-W\\d\\d$", hint: "YYYY-Www" },
  color: { pattern: "^#[0-9a-fA-F]{6}$", hint: "#rrggbb" },
  "datetime-local": { pattern: "^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(:\\d\\d)?$", hint: "YYYY-MM-DDTHH:MM" },
};

/** The fields by their arguments' names, in the page's order. */
export function fieldsOf(controls) {
  const usable = controls.filter((control) => !control.matches(NOT_FILLED) && isReachable(control));
  const groups = Map.groupBy(usable, (control) =>
    isTicked(control) && control.name ? `${control.type} ${control.name}` : control,
  );
  const taken = new Set();
  const fields = new Map();
  for (const group of groups.values()) {
    const [first] = group;
    const isChoice = first.type === "radio" || group.length > 1;
    const label = isChoice ? labelOfGroup(group) : labelOf(first);
    if (isSecret(first, label)) continue;
    const { hint, ...field } = isChoice ? tickedChoice(group) : fieldFor(first);
    if (!field.schema) continue;
    const notes = [first.getAttribute("toolparamdescription") || label, tidy(first.placeholder), hint];
    const description = [...new Set(notes.filter(Boolean))].join(". ");
    const schema = { ...field.schema, title: label || undefined, description: description || undefined };
    const name = unique(first.name || slug(label) || slug(first.id) || "field", taken);
    fields.set(name, { ...field, schema, controls: group, label: label || name });
  }
  return fields;
}

const isTicked = (control) => control.type === "checkbox" || control.type === "radio";

// Pages often hide the box itself, and draw their own in its label.
const isReachable = (control) => isShown(control) || (isTicked(control) && [...control.labels].some(isShown));

function fieldFor(control) {
  if (control.localName === "select") return list(control);
  if (control.type === "checkbox") {
    return { schema: { type: "boolean" }, read: () => control.checked, write: (value) => tick(control, value) };
  }
  return {
    ...(["number", "range"].includes(control.type) ? numberSchema(control) : textSchema(control)),
    read: () => control.value,
    write: (value) => setValue(control, String(value)),
    problem: (value) => problemWith(control, String(value)),
  };
}

function textSchema({ type, maxLength, pattern }) {
  const { hint, ...format } = FORMATS[type] ?? {};
  const schema = { type: "string", ...format, maxLength: maxLength > 0 ? maxLength : undefined };
  // The browser checks the page's own pattern, since it is in a syntax of its own.
  return { schema, hint: hint ?? (pattern && `Must match ${pattern}`) };
}

function numberSchema({ min, max, step }) {
  const bound = (text) => (Number.isFinite(parseFloat(text)) ? parseFloat(text) : undefined);
  const isWhole = step !== "any" && [min, step].every((each) => Number.isInteger(bound(each) ?? 0));
  return { schema: { type: isWhole ? "integer" : "number", minimum: bound(min), maximum: bound(max) } };
}

function list(select) {
  const isHidden = (each) => each.matches(`[hidden], ${KEPT_OUT}`) || getComputedStyle(each).display === "none";
  const isOffered = (option) => !option.matches(":disabled") && ![option, option.parentElement].some(isHidden);
  const options = [...select.options].filter(isOffered);
  const taken = new Set(options.map(({ value }) => value));
  const secret = options.filter(hasSecretValue);
  const standIns = new Map(secret.map(({ value, label }) => [value, unique(tidy(label) || "option", taken)]));
  const valueOf = ({ value }) => standIns.get(value) ?? value;
  return {
    ...choiceSchema(
      options.map((option) => [valueOf(option), tidy(option.label)]),
      select.multiple,
    ),
    read: () => (select.multiple ? [...select.selectedOptions].map(valueOf) : valueOf(select)),
    write(chosen) {
      for (const option of select.options) option.selected = [chosen].flat().includes(valueOf(option));
      announce(select);
    },
  };
}

/** As in a list of saved cards. The label then stands for the value. */
const hasSecretValue = ({ value }) => withoutCardNumbers(value) !== value;

function tickedChoice(boxes) {
  const isMultiple = boxes[0].type === "checkbox";
  const labels = boxes.map(labelOf);
  const hasValues = new Set(boxes.map(({ value }) => value)).size === boxes.length;
  const taken = new Set(hasValues ? boxes.map(({ value }) => value) : []);
  const values = boxes.map((box, at) =>
    hasValues && !hasSecretValue(box) ? box.value : unique(labels[at] || "option", taken),
  );
  const ticked = () => values.filter((_, at) => boxes[at].checked);
  return {
    ...choiceSchema(
      values.map((value, at) => [value, labels[at]]),
      isMultiple,
    ),
    read: () => (isMultiple ? ticked() : (ticked()[0] ?? null)),
    write(chosen) {
      const isChosen = (at) => [chosen].flat().includes(values[at]);
      // One radio button releases the others by itself.
      const targets = isMultiple || chosen === null ? [...boxes.keys()] : [values.indexOf(chosen)];
      for (const at of targets) tick(boxes[at], isChosen(at));
    },
  };
}

function choiceSchema(options, isMultiple) {
  const labels = new Map(options);
  if (!labels.size) return {};
  const renamed = [...labels].filter(([value, label]) => label && label !== value);
  const item = { type: "string", enum: [...labels.keys()] };
  if (renamed.length) item.anyOf = [...labels].map(([value, label]) => ({ const: value, title: label || value }));
  return {
    isChoice: true,
    schema: isMultiple ? { type: "array", items: item, uniqueItems: true } : item,
    // Some providers drop titles, and keep only the description.
    hint: renamed.map(([value, label]) => `${JSON.stringify(value)}: ${label}`).join(", "),
    problem: (chosen) => [chosen].flat().some((value) => !labels.has(value)) && say("refused"),
  };
}

/** Tried on a copy, so that a refused value changes nothing. */
function problemWith(control, text) {
  const copy = control.cloneNode();
  copy.required = false;
  copy.value = text;
  const wasChanged = control.type === "range" ? +copy.value !== +text : Boolean(text.trim()) && !copy.value;
  return copy.validationMessage || (wasChanged && say("refused"));
}

function setValue(control, text) {
  // React wraps the element's own setter, and ignores an event after a change that went through it.
  const kind = control.localName === "textarea" ? HTMLTextAreaElement : HTMLInputElement;
  Object.getOwnPropertyDescriptor(kind.prototype, "value").set.call(control, text);
  announce(control);
}

function tick(box, isChecked) {
  if (box.checked === isChecked) return;
  if (box.type === "checkbox" || isChecked) return box.click();
  box.checked = false;
  announce(box);
}

function announce(control) {
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  // Some forms take a value only when the user leaves its field.
  control.dispatchEvent(new FocusEvent("blur", { composed: true }));
  control.dispatchEvent(new FocusEvent("focusout", { bubbles: true, composed: true }));
}
