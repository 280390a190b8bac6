// Each visible form as one tool, and the controls outside any form as another.

import { fieldsOf } from "./fields.js";
import { withoutSubmitting } from "./hold.js";
import { CONTROLS, labelOf, labelOfForm, slug, unique } from "./labels.js";
import { elementsIn, isShown } from "./sight.js";
import { say } from "./words.js";

const MAX_FORMS = 32;
const MAX_UNDOS = 100;
const HIGHLIGHT = { outline: "3px solid var(--brui-accent, #3b6cf0)", outlineOffset: "2px" };

/** What each filling replaced. It stays here, since it may be anything that the user typed. */
const replaced = new Map();

export function formTools({ onlyDeclared }) {
  const taken = new Set();
  return [...Map.groupBy(allControls(), (control) => control.form)]
    .filter(([form]) => !onlyDeclared || form?.hasAttribute("toolname"))
    .map(([form, controls]) => [form, fieldsOf(controls)])
    .filter(([, fields]) => fields.size)
    .slice(0, MAX_FORMS)
    .map(([form, fields]) => toolFor(form, fields, taken));
}

const allControls = () => [...elementsIn(document.body)].filter((element) => element.matches(CONTROLS));
const controlsOf = (form) => allControls().filter((control) => control.form === form);

// A control named "id" or "name" hides the form's property of that name, so this reads attributes.
function toolFor(form, fields, taken) {
  const attribute = (name) => form?.getAttribute(name) ?? "";
  const label = form ? labelOfForm(form) : "";
  const submits = Boolean(form?.hasAttribute("toolautosubmit"));
  const ownName = slug(attribute("id") || attribute("name") || label.toLowerCase()) || (form ? "form" : "page");
  const subject = form ? `the form${label && ` "${label}"`}` : "the fields on the page";
  const fill = submits ? "Fill in and submit" : "Fill in";
  return {
    name: unique(attribute("toolname") || `fill_${ownName}`, taken),
    title: `${say(submits ? "submit" : "fill")}${label && ` "${label}"`}`,
    description: attribute("tooldescription") || `${fill} ${subject}. Give only the fields that should change.`,
    inputSchema: {
      type: "object",
      properties: Object.fromEntries([...fields].map(([name, { schema }]) => [name, schema])),
      additionalProperties: false,
    },
    message: submits ? undefined : say("filled"),
    execute: (values) => fillIn(form, values, submits),
    undo: submits ? undefined : (_, { result }) => putBack(result?.filling),
  };
}

async function fillIn(form, values, submits) {
  // Read again: the page may have changed while the user was asked.
  const fields = fieldsOf(controlsOf(form));
  for (const [name, value] of Object.entries(values)) {
    const field = fields.get(name);
    const problem = field ? field.problem?.(value) : say("gone");
    if (problem) return { error: `${field?.label ?? name}: ${problem}` };
  }
  const changes = [...fields]
    .filter(([name]) => Object.hasOwn(values, name))
    .map(([name, field]) => ({ form, name, field, before: field.read(), after: values[name] }));
  await write(changes, "after");
  const filled = changes.map(({ field }) => field.label);
  const problem = refusalOf(changes) ?? (submits ? reasonNotToSubmit(form) : undefined);
  if (problem) {
    await write(changes, "before");
    return { error: problem };
  }
  if (submits) return { filled, submitted: true, answer: await submit(form) };
  // The page may have reformatted a value.
  for (const change of changes) change.after = change.field.read();
  const filling = crypto.getRandomValues(new Uint32Array(2)).join("-");
  replaced.set(filling, changes);
  if (replaced.size > MAX_UNDOS) replaced.delete(replaced.keys().next().value);
  return { filled, filling };
}

async function putBack(filling) {
  const changes = replaced.get(filling);
  changes?.forEach(follow);
  if (!changes?.every(({ field }) => field.controls[0].isConnected)) return { error: say("gone") };
  const edited = changes.find(({ field, after, before }) => !holds(field, after) && !holds(field, before));
  if (edited) return { error: `${edited.field.label}: ${say("edited")}` };
  await write(changes, "before");
  replaced.delete(filling);
}

const holds = (field, value) => String([field.read()].flat().toSorted()) === String([value].flat().toSorted());

/** A page may draw a control anew, as when another one changes. */
function follow(change) {
  if (change.field.controls[0].isConnected) return;
  change.field = fieldsOf(controlsOf(change.form)).get(change.name) ?? change.field;
}

/** A page that does not take a value writes the old one back, or none. It may reformat a text, but not a choice. */
function refusalOf(changes) {
  const refused = changes.find(({ field, before, after }) => {
    if (holds(field, after)) return false;
    return field.isChoice || [before, ""].some((other) => holds(field, other) && !isSame(other, after));
  });
  return refused && `${refused.field.label}: ${say("refused")}`;
}

/** But for how the page writes it, as with a telephone number that was there already. */
function isSame(one, other) {
  const bare = (value) =>
    String(value)
      .replace(/[^\p{L}\p{N}]/gu, "")
      .toLowerCase();
  return bare(one) === bare(other) || (typeof other === "number" && one !== "" && +one === other);
}

async function write(changes, side) {
  const controls = changes.flatMap(({ field }) => field.controls);
  await withoutSubmitting(controls, async () => {
    for (const change of changes) {
      follow(change);
      // A choice that is made again could empty the fields that depend on it.
      if (!holds(change.field, change[side])) change.field.write(change[side]);
      await Promise.resolve(); // A framework draws in between, and the next handler sees the new state.
      for (const control of change.field.controls) control.animate([HIGHLIGHT, HIGHLIGHT], 4000);
    }
    changes[0]?.field.controls[0].scrollIntoView({ block: "nearest" });
  });
  changes.forEach(follow);
}

function reasonNotToSubmit(form) {
  if (form.hasAttribute("novalidate") || !form.matches(":invalid")) return;
  const invalid = controlsOf(form).find((each) => each.matches(":invalid") && isShown(each));
  // The browser's own message may quote the value.
  return `${(invalid && labelOf(invalid)) || "?"}: ${say("invalid")}`;
}

/** Gives the page's handler WebMCP's `agentInvoked` and `respondWith`. */
async function submit(form) {
  let answer;
  let wasSent = false;
  const mark = (event) => {
    wasSent = true;
    Object.defineProperties(event, {
      agentInvoked: { value: true },
      respondWith: { value: (given) => (answer = given) },
    });
  };
  const root = form.getRootNode();
  root.addEventListener("submit", mark, { capture: true });
  HTMLFormElement.prototype.requestSubmit.call(form);
  root.removeEventListener("submit", mark, { capture: true });
  if (!wasSent) throw new Error("The browser did not submit the form.");
  return answer;
}
