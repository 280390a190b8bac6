// An action's result: as the page draws it, as a document's sources, or as a table.

import { h } from "./dom.js";
import { describe, folded, isRecord, link, table } from "./values.js";
import { words } from "./words.js";

const [MAX_ROWS, MAX_COLUMNS] = [200, 20];

export function drawResult(step, render) {
  try {
    // The page's function gets a copy, so that what it changes stays its own.
    const { result, ...rest } = render ? structuredClone(step) : step;
    if (render) return render(result, rest);
  } catch (error) {
    console.warn(`brui: the result of "${step.action}" could not be drawn.`, error);
  }
  const records = recordsIn(step.result);
  return records && (step.action === "search_documents" ? sources(records) : recordTable(records));
}

/** An API often wraps its list, as in `{items: [...], count: 3}`. */
function recordsIn(result) {
  const lists = isRecord(result) ? Object.values(result).filter(Array.isArray) : [result];
  const [list] = lists;
  return lists.length === 1 && Array.isArray(list) && list.length && list.every(isRecord) ? list : undefined;
}

function recordTable(records) {
  const shown = records.slice(0, MAX_ROWS);
  const names = [...new Set(shown.flatMap(Object.keys))];
  const columns = names.slice(0, MAX_COLUMNS).map((name) => {
    const isNumeric = shown.every((record) => typeof (record[name] ?? 0) === "number");
    return { name, attributes: { class: isNumeric && "right" } };
  });
  const head = columns.map(({ name, attributes }) =>
    h("th", { scope: "col", ...attributes }, name.replaceAll("_", " ")),
  );
  const cell = (record, { name, attributes }) =>
    h("td", attributes, Object.hasOwn(record, name) && folded(describe(record[name])));
  const rows = shown.map((record) => columns.map((column) => cell(record, column)));
  const isCut = shown.length < records.length || columns.length < names.length;
  return h("div", {}, table(head, rows), isCut && h("p", { class: "note" }, words.partOnly));
}

function sources(passages) {
  const entries = passages.map(({ title, section, source, text }) => {
    const name = [...new Set([title, section])].filter(Boolean).join(" › ");
    const body = [h("p", { dir: "auto" }, text), source && h("p", { class: "note" }, link(source, source))];
    return h("details", {}, h("summary", {}, name || source), body);
  });
  return h("div", { class: "sources" }, h("p", { class: "note" }, words.sources), entries);
}
