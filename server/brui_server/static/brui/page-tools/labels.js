// What a person would call a control, or a group of them.

import { withoutCardNumbers } from "./secrets.js";
import { ancestorsOf, shownText } from "./sight.js";

export const CONTROLS = "input, select, textarea";
const HEADINGS = "h1, h2, h3, h4";
const MAX_CHARS = 120;

export function labelOf(control) {
  const labels = [...(control.labels ?? [])].map((label) => shownText(label)).join(" ");
  const hint = () => control.getAttribute("placeholder") || control.getAttribute("title");
  return tidy(ariaLabelOf(control) || labels.trim() || textBeside(control) || hint());
}

export function labelOfGroup(controls) {
  const holdsAll = (element) => controls.every((control) => element.contains(control));
  const group = [...ancestorsOf(controls[0])].find((each) => each.matches("fieldset, [role*=group]") && holdsAll(each));
  const legend = group?.querySelector("legend");
  return tidy(group && (ariaLabelOf(group) || (legend && shownText(legend))));
}

export function labelOfForm(form) {
  const heading = form.querySelector(HEADINGS) ?? form.querySelector("legend");
  return tidy(ariaLabelOf(form) || (heading && shownText(heading)));
}

/** As a name that every model provider takes. */
export function slug(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "");
  return (plain.match(/[A-Za-z0-9-]+/g) ?? []).join("_").slice(0, 48);
}

/** `name`, with a number if it is taken. It is taken afterwards. */
export function unique(name, taken) {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name}_${number}`;
  taken.add(free);
  return free;
}

export function tidy(text) {
  const line = withoutCardNumbers(text || "").replace(/\s+/g, " ");
  return line
    .replace(/[\s:*|]+$/, "")
    .trim()
    .slice(0, MAX_CHARS);
}

function ariaLabelOf(element) {
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const labels = ids.flatMap((id) => element.getRootNode().getElementById(id) ?? []);
  return (
    labels
      .map((label) => shownText(label))
      .join(" ")
      .trim() || element.getAttribute("aria-label")
  );
}

/** The text of the smallest box that holds this control and no other, or else the text next to it. */
function textBeside(control) {
  const isTicked = control.matches("[type=checkbox], [type=radio]");
  const isAlone = (box) => box.querySelectorAll(`:is(${CONTROLS}, button):not([type=hidden])`).length <= 1;
  let box = control;
  while (box.parentElement && !box.parentElement.matches("form, body") && isAlone(box.parentElement)) {
    box = box.parentElement;
    const text = shownText(box);
    if (text) return text.length <= MAX_CHARS && text;
  }
  const side = isTicked ? "nextSibling" : "previousSibling";
  for (let node = box[side]; node; node = node[side]) {
    if (node instanceof Element && (node.matches(`${CONTROLS}, button`) || node.querySelector(CONTROLS))) break;
    // A heading names the whole form, and the placeholder this field.
    if (control.placeholder && node.matches?.(`${HEADINGS}, legend`)) break;
    const text = node instanceof Element ? shownText(node) : node instanceof Text && node.data.trim();
    if (text) return text.length <= MAX_CHARS && shownText(node.parentElement ?? box, 20_000).includes(text) && text;
  }
}
