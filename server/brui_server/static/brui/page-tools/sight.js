// What of the page the assistant may see. All that leaves the page is read through this file.

import { isInReach } from "./reach.js";
import { isMasked, withoutCardNumbers } from "./secrets.js";

export const KEPT_OUT = "brui-sidebar, [data-private], [data-brui-private], [aria-hidden=true], [inert]";
const FIELDS = "textarea, select, datalist, [contenteditable]:not([contenteditable=false]), [role=textbox]";
const NO_TEXT = `script, style, noscript, template, canvas, iframe, object, ${FIELDS}`;
const EMPTY_CLIP = /^(rect\(([01]px,? ?){4}\)|inset\((50|100)%\)|inset\(.*100%|circle\(0(px|%)[ )])/;
const FAINTEST = 0.05;
const MOST_BLUR_PX = 2;

const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;
const childrenOf = (element) => {
  const slotted = element.assignedNodes?.() ?? [];
  return slotted.length ? slotted : (element.shadowRoot ?? element).childNodes;
};

export function* ancestorsOf(element) {
  for (let each = element; each; each = parentOf(each)) yield each;
}

/** In the order in which they are drawn, through open shadow roots. */
export function* elementsIn(root) {
  for (const child of childrenOf(root)) {
    if (!(child instanceof Element) || child.matches(KEPT_OUT)) continue;
    yield child;
    yield* elementsIn(child);
  }
}

export function isShown(element) {
  if ([...ancestorsOf(element)].some(hidesItsContent)) return false;
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  return isInReach(element.getBoundingClientRect(), ancestorsOf(element));
}

/** The visible text, with a line for each block. Reading stops soon after `limit` characters. */
export function shownText(element, limit = 500) {
  if ([...ancestorsOf(element)].some(givesNoText)) return "";
  let text = "";
  const read = (each) => {
    const style = getComputedStyle(each);
    const gap = style.display === "table-cell" ? " | " : /^(inline|contents)/.test(style.display) ? "" : "\n";
    text += each.localName === "br" ? "\n" : gap;
    for (const child of childrenOf(each)) {
      if (text.length > 2 * limit) return;
      if (child instanceof Element && !givesNoText(child)) read(child);
      else if (child instanceof Text && isLegible(child, each, style)) text += child.data.replace(/\s+/g, " ");
    }
    if (gap === "\n" && !text.endsWith("\n")) text += gap;
  };
  read(element);
  const lines = withoutCardNumbers(text).split("\n");
  return lines
    .map((line) =>
      line
        .replace(/^[ |]+/, "")
        .replace(/ +/g, " ")
        .trim(),
    )
    .filter(Boolean)
    .join("\n")
    .slice(0, limit);
}

const givesNoText = (element) => element.matches(NO_TEXT) || hidesItsContent(element);

function hidesItsContent(element) {
  if (element.matches(KEPT_OUT)) return true;
  const style = getComputedStyle(element);
  if (style.display === "none" || style.contentVisibility === "hidden" || isVeiled(style)) return true;
  // The root's own box may be empty while the page shows.
  if (element.matches("html, body") || /^(inline|contents)$/.test(style.display)) return false;
  const { width, height } = element.getBoundingClientRect();
  const clips = style.overflow !== "visible" || style.clip !== "auto" || style.clipPath !== "none";
  return clips && (width <= 1 || height <= 1);
}

function isVeiled({ opacity, filter, clip, clipPath, position }) {
  const amount = (name) => parseFloat(filter.split(`${name}(`)[1]);
  const isClipped = EMPTY_CLIP.test(clipPath) || (/absolute|fixed/.test(position) && EMPTY_CLIP.test(clip));
  return isClipped || +opacity < FAINTEST || amount("opacity") < FAINTEST || amount("blur") > MOST_BLUR_PX;
}

function isLegible(text, parent, style) {
  if (!text.data.trim()) return true;
  if (style.visibility !== "visible" || parseFloat(style.fontSize) < 2 || isMasked(style)) return false;
  if (/(^rgba\(.*,|\/) 0\)$/.test(style.webkitTextFillColor) && style.backgroundClip !== "text") return false;
  if (style.color === backgroundOf(parent)) return false;
  // This also finds what a closed <details> holds.
  if (style.display !== "contents" && !parent.checkVisibility()) return false;
  if (parent.matches("details:not([open])")) return false;
  const range = new Range();
  range.selectNode(text);
  return isInReach(range.getBoundingClientRect(), ancestorsOf(parent));
}

function backgroundOf(element) {
  for (const each of ancestorsOf(element)) {
    const { backgroundColor, backgroundImage, position } = getComputedStyle(each);
    if (backgroundImage !== "none") return null;
    if (backgroundColor !== "rgba(0, 0, 0, 0)") return backgroundColor;
    if (position !== "static") return null; // It may lie on a picture.
  }
  return matchMedia("(prefers-color-scheme: dark)").matches ? null : "rgb(255, 255, 255)";
}
