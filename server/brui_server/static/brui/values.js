// Arguments and results, in the user's own form.

import { h, textButton } from "./dom.js";
import { reader, words } from "./words.js";

const [LONGEST_UNFOLDED, MOST_LINES] = [200, 4];

export function describe(value) {
  if (typeof value === "boolean") return value ? words.yes : words.no;
  if (typeof value === "string") return describeDate(value) ?? value;
  // Whole numbers stay as they are, since many are ids or years.
  if (typeof value === "number" && value % 1)
    return value.toLocaleString(reader.locale, { maximumSignificantDigits: 17 });
  if (!(value instanceof Object)) return String(value ?? "–");
  if (isRecord(value)) return `(${listed(Object.entries(value).map(([name, each]) => `${name}: ${describe(each)}`))})`;
  return listed(value.map((each) => (Array.isArray(each) ? `(${describe(each)})` : describe(each))));
}

function listed(texts) {
  return texts.join(texts.some((text) => text.includes(",")) ? "; " : ", ") || "–";
}

function describeDate(text) {
  const date = /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text);
  // A day that does not exist must not pass for the one after it.
  if (date && date.toJSON()?.startsWith(text))
    return date.toLocaleDateString(reader.locale, { dateStyle: "long", timeZone: "UTC" });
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
