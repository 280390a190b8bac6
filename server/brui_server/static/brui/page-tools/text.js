// The page's visible text, as context.

import { withoutCardNumbers } from "./secrets.js";
import { KEPT_OUT, shownText } from "./sight.js";

const MAX_CHARS = 6000;

export function pageText() {
  const whole = shownText(document.body, MAX_CHARS);
  // On a long page, menus must not take the place of the content.
  const main = whole.length === MAX_CHARS && document.querySelector("main, [role=main]");
  const isTitlePrivate = document.querySelector(`:is(html, body, head > title):is(${KEPT_OUT})`);
  const title = isTitlePrivate ? "" : withoutCardNumbers(document.title);
  return [title, (main && shownText(main, MAX_CHARS)) || whole].join("\n").trim();
}
