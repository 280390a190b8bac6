// The page at GET /: latency waterfalls, example sentences, and the form for the server's key.

import { h } from "./dom.js";

const MAX_WATERFALLS = 50;
const MIN_SPAN_MS = 1000;
const GRANT = `brui:${new URL(".", location)}/grant`;
const TITLES = { answer: "Your answer on the card", undo: "Undo" };
const find = (selector, root = document) => root.querySelector(selector);
const milliseconds = (value) => `${Math.round(value).toLocaleString("en")} ms`;

class Refusal extends Error {}

// Only in this page's memory, to renew the grant.
let key;

find("#snippet").textContent = find("#snippet").textContent.replaceAll("SERVER/", new URL(".", location));

addEventListener("brui-turn", ({ detail: turn }) => {
  if (!turn.waterfall || document.getElementById(turn.id)) return;
  find("#waterfalls").prepend(waterfall(turn));
  find("#waterfalls").children[MAX_WATERFALLS]?.remove();
});

find("#tools").addEventListener("click", ({ target, detail: clicks }) => {
  if (clicks < 2 && target.matches("#examples button")) find("brui-sidebar").send(target.textContent);
});

const form = find("#unlock");
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  key = find("#key").value.trim();
  unlock();
});
if (form && sessionStorage.getItem(GRANT)) unlock();

function waterfall({ id, kind, text, waterfall: { totalMs, segments } }) {
  const spanMs = Math.max(MIN_SPAN_MS, totalMs);
  const rows = segments.flatMap(({ label, startMs, durationMs, slowest }) => {
    const bar = h("i", { class: slowest && "slowest" });
    bar.style.marginLeft = `${(100 * startMs) / spanMs}%`;
    bar.style.width = `${(100 * durationMs) / spanMs}%`;
    return [h("span", {}, label), h("span", {}, bar), h("span", {}, milliseconds(durationMs))];
  });
  const title = h("p", {}, h("b", {}, text || TITLES[kind]), h("b", {}, milliseconds(totalMs)));
  return h("li", { id }, title, h("div", {}, rows));
}

/** Fetches this page again with a grant, and gives the sidebar that grant. */
async function unlock() {
  if (form.inert) return;
  form.inert = true;
  try {
    const { token } = await getGrant();
    const response = await fetch("./", { headers: { Authorization: `Bearer ${token}` } });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!find("brui-sidebar", page)) throw new Refusal();
    find("#tools").replaceChildren(...find("#tools", page).childNodes);
    const sidebar = Object.assign(h("brui-sidebar"), { getGrant });
    const lockIfRefused = () => sidebar.dataset.connection === "refused" && lock(new Refusal());
    new MutationObserver(lockIfRefused).observe(sidebar, { attributeFilter: ["data-connection"] });
    document.body.append(sidebar);
    form.reset();
  } catch (error) {
    lock(error);
  } finally {
    form.inert = false;
  }
}

function lock(error) {
  const isRefusal = error instanceof Refusal;
  const refusal = key ? "That is not this server's key." : "This tab's access has run out. Enter the key again.";
  find("p", form).textContent = isRefusal ? error.message || refusal : "The server cannot be reached. Try again.";
  if (isRefusal) sessionStorage.removeItem(GRANT);
  key = undefined;
  find("brui-sidebar")?.remove();
  find("#tools").replaceChildren(form);
  setTimeout(() => find("#key").focus());
}

async function getGrant() {
  if (!key) return JSON.parse(sessionStorage.getItem(GRANT));
  // No key of a server holds what a header cannot carry.
  if (/[^ -~]/.test(key)) throw new Refusal();
  const body = JSON.stringify({ subject: "brui-try-page" });
  const response = await fetch("v1/grants", { method: "POST", headers: { Authorization: `Bearer ${key}` }, body });
  const { token, expires_at, error } = await response.json();
  if (!response.ok) throw new Refusal(response.status === 401 ? "" : error.message);
  sessionStorage.setItem(GRANT, JSON.stringify({ token, expires_at }));
  return { token, expires_at };
}
