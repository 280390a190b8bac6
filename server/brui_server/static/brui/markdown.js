// Draws Markdown from DOM nodes. HTML stays text, and a picture becomes a link, so that nothing is loaded.

import { h } from "./dom.js";
import { parseMarkdown } from "./markdown-parser.js";
import { link, table } from "./values.js";

export function drawMarkdown(text) {
  return parseMarkdown(text).map(draw);
}

function draw(node) {
  if (typeof node === "string") return node;
  const { tag, href, start, align, children = [] } = node;
  if (tag === "table") {
    const [head, ...rows] = children.map((row) => row.children.map(draw));
    return table(head, rows);
  }
  if (tag === "a") return link(href, children.map(draw));
  return h(tag, { start, class: align, tabindex: tag === "pre" ? 0 : undefined }, children.map(draw));
}
