// Builds elements. Nothing here parses markup, so text always stays text.

const ICONS = {
  logo: "M4 10v4M8 7v10M12 4v16M16 8v8M20 11v2",
  reset: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  speaker: "M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  quiet: "M4 10v4h3l5 4V6l-5 4zM16 10l5 5M21 10l-5 5",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
  mute: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3M4 3l16 18",
  send: "M12 19V5M6 11l6-6 6 6",
};

/** `on…` keys are listeners, and the others attributes. False and undefined are left out, of both lists. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function icon(name, outline = ICONS[name]) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline ?? "");
  svg.append(path);
  return svg;
}

export function iconButton(name, label, onclick) {
  return h("button", { type: "button", class: `icon ${name}`, "aria-label": label, title: label, onclick }, icon(name));
}

export function textButton(label, onclick) {
  return h("button", { type: "button", class: "plain", onclick }, label);
}

/** Adds a style sheet to the shadow root that holds `element`, once. */
export function loadStyle(element, name) {
  const root = element.getRootNode();
  const href = new URL(name, import.meta.url);
  if (root.querySelector(`link[href="${href}"]`)?.sheet) return Promise.resolve();
  return new Promise((onload, onerror) => root.append(h("link", { rel: "stylesheet", href, onload, onerror })));
}

/** If `change` removes the focused control from `area`, the keyboard's place is not lost to the page. */
export function keepingFocus(area, change) {
  const root = area.getRootNode();
  const focused = area.contains(root.activeElement ?? null) && root.activeElement;
  change();
  if (focused && !focused.getClientRects().length) root.querySelector(".log").focus();
}

/** Writing the same text again would end a selection, and make a screen reader repeat it. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
