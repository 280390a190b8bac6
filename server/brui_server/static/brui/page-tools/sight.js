// What of the page the assistant may see. All that leaves the page is read through this file.

const KEPT_OUT = "brui-sidebar, [data-private], [data-brui-private], [aria-hidden=true], [inert]";
const NO_TEXT = "script, style, noscript, template, textarea, select, datalist, canvas, iframe, object";
const SECRET_AUTOCOMPLETE = /(^|\s)(cc-|(current|new)-password|one-time-code)/i;
// For pages without autocomplete, and for a password that a "show" button has turned into a text field.
const SECRET_WORDS =
  /passw|passphrase|passcode|passord|kennwort|mot de passe|contrase[ñn]a|secret|security code|\b(pwd?|pass|pin|otp|senha|cv[vc]2?|csc)\b|(credit|debit) ?card|\b(card|cc) ?(num|no\b|nr\b)|kartennummer|kortnummer|n[uú]m[eé]ro d\w+ (carte|tarjeta|carta|cart[aã]o)/i;
const LONG_NUMBER = /\d(?:[\s.-]?\d){12,}/g;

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
  return element.checkVisibility({ visibilityProperty: true }) && isOnThePage(element.getBoundingClientRect(), element);
}

export function isSecret(control, label) {
  const names = `${control.name} ${control.id} ${label}`.replace(/([a-z])([A-Z])|_/g, "$1 $2");
  return (
    control.type === "password" ||
    SECRET_AUTOCOMPLETE.test(control.getAttribute("autocomplete") ?? "") ||
    isMasked(getComputedStyle(control)) ||
    (!["checkbox", "radio"].includes(control.type) && SECRET_WORDS.test(names))
  );
}

/** The visible text, with a line for each block. Reading stops soon after `limit` characters. */
export function shownText(element, limit = 500) {
  if ([...ancestorsOf(element)].some(hidesItsContent)) return "";
  let text = "";
  const read = (each) => {
    const style = getComputedStyle(each);
    const gap = style.display === "table-cell" ? " | " : /^(inline|contents)/.test(style.display) ? "" : "\n";
    text += each.localName === "br" ? "\n" : gap;
    for (const child of childrenOf(each)) {
      if (text.length > 2 * limit) return;
      if (child instanceof Element && !child.matches(NO_TEXT) && !hidesItsContent(child)) read(child);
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

export function withoutCardNumbers(text) {
  // A date or an amount may follow in the same row of digits.
  const holdsOne = (digits) => [13, 14, 15, 16, 19].some((length) => passesLuhn(digits.slice(0, length)));
  return text.replace(LONG_NUMBER, (number) =>
    holdsOne(number.replace(/\D/g, "")) && /^[2-6]/.test(number) ? "••••" : number,
  );
}

function passesLuhn(digits) {
  const weighted = [...digits].reverse().map((digit, place) => (place % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : +digit));
  return weighted.reduce((sum, each) => sum + each) % 10 === 0;
}

function hidesItsContent(element) {
  if (element.matches(KEPT_OUT)) return true;
  const style = getComputedStyle(element);
  if (style.display === "none" || style.opacity === "0" || style.contentVisibility === "hidden") return true;
  // The root's own box may be empty while the page shows.
  if (element.matches("html, body") || /^(inline|contents)$/.test(style.display)) return false;
  const { width, height } = element.getBoundingClientRect();
  const clips = style.overflow !== "visible" || style.clip !== "auto" || style.clipPath !== "none";
  return clips && (width <= 1 || height <= 1);
}

function isLegible(text, parent, style) {
  if (!text.data.trim()) return true;
  if (style.visibility !== "visible" || parseFloat(style.fontSize) < 2 || isMasked(style)) return false;
  if (/^rgba\(.*, 0\)$/.test(style.color) && style.backgroundClip !== "text") return false;
  if (style.color === backgroundOf(parent)) return false;
  // This also finds what a closed <details> holds.
  if (style.display !== "contents" && !parent.checkVisibility()) return false;
  if (parent.matches("details:not([open])")) return false;
  const range = new Range();
  range.selectNode(text);
  return isOnThePage(range.getBoundingClientRect(), parent);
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

/** Not pushed out where no scrolling reaches it. */
function isOnThePage({ right, bottom, width }, element) {
  const scrolled = (side) => [...ancestorsOf(element)].reduce((sum, each) => sum + Math.abs(each[side]), 0);
  return (
    width > 0 && (right > 0 || right + scrolled("scrollLeft") > 0) && (bottom > 0 || bottom + scrolled("scrollTop") > 0)
  );
}

const isMasked = (style) => (style.webkitTextSecurity ?? "none") !== "none";
