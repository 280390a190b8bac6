// Arguments and results as text.

import { stringify } from "../client/json.js";
import { h, textButton } from "./dom.js";
import { words } from "./words.js";

const [LONGEST_UNFOLDED, MOST_LINES] = [200, 4];

export function describe(value) {
  if (typeof value === "boolean") return value ? words.yes : words.no;
  if (value === null) return "–";
  if (Array.isArray(value) && value.length && !value.some((each) => each instanceof Object || /,/.test(each))) {
    return value.map(describe).join(", ");
  }
  return typeof value === "string" ? value : stringify(value);
}

/** A long text shows its first lines, and the rest on request. */
export function folded(text, content = text) {
  if (text.length <= LONGEST_UNFOLDED && text.split("\n").length <= MOST_LINES) return content;
  const body = h("div", { class: "folded" }, content);
  const toggle = textButton(words.more, () => {
    const isFolded = body.classList.toggle("folded");
    toggle.textContent = isFolded ? words.more : words.less;
    toggle.ariaExpanded = !isFolded;
  });
  Object.assign(toggle, { className: "unfold", ariaExpanded: false });
  return h("div", {}, body, toggle);
}

export function isRecord(value) {
  return value instanceof Object && !Array.isArray(value);
}

/** Only http(s) addresses become links, and nothing is loaded before a click. */
export function link(address, ...children) {
  const isWeb = /^https?:\/\//i.test(address) && URL.canParse(address);
  const attributes = { href: address, title: address, target: "_blank", rel: "noopener noreferrer nofollow" };
  return isWeb ? h("a", attributes, ...children) : h("span", {}, ...children);
}

/** Wider or longer than the sidebar, it scrolls, also by keyboard. */
export function table(head, rows) {
  const parts = [
    h("thead", {}, h("tr", {}, head)),
    h(
      "tbody",
      {},
      rows.map((cells) => h("tr", {}, cells)),
    ),
  ];
  return h("div", { class: "table", tabindex: 0 }, h("table", {}, parts));
}
