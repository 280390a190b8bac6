// The page at GET /: latency waterfalls, example sentences, and the form for the server's key.

import { h } from "./dom.js";

const MAX_WATERFALLS = 50;
const MIN_SPAN_MS = 1000;
const find = (selector, root = document) => root.querySelector(selector);
const milliseconds = (value) => `${Math.round(value).toLocaleString("en")} ms`;

find("#snippet").textContent = `<script type="module" src="${new URL("brui.js", location)}"></script>
<brui-sidebar></brui-sidebar>`;

addEventListener("brui-turn", ({ detail: turn }) => {
  if (!turn.waterfall || document.getElementById(turn.id)) return;
  find("#waterfalls").prepend(waterfall(turn));
  find("#waterfalls").children[MAX_WATERFALLS]?.remove();
});

find("#tools").addEventListener("click", ({ target }) => {
  if (target.matches("#examples button")) find("brui-sidebar").send(target.textContent);
});

find("#unlock")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const problem = await unlock(find("#key").value.trim()).catch(() => "The key could not be checked. Try again.");
  if (problem) find("#unlock p").textContent = problem;
});

function waterfall({ id, kind, text, waterfall: { totalMs, segments } }) {
  const spanMs = Math.max(MIN_SPAN_MS, ...segments.map(({ startMs, durationMs }) => startMs + durationMs));
  const rows = segments.flatMap(({ label, startMs, durationMs, slowest }) => {
    const bar = h("i", { class: slowest && "slowest" });
    bar.style.marginLeft = `${(100 * startMs) / spanMs}%`;
    bar.style.width = `${(100 * durationMs) / spanMs}%`;
    return [h("span", {}, label), h("span", {}, bar), h("span", {}, milliseconds(durationMs))];
  });
  const title = h("p", {}, h("b", {}, text || `(${kind})`), h("b", {}, milliseconds(totalMs)));
  return h("li", { id }, title, h("div", {}, rows));
}

/** Fetches this page again with the key, and gives the sidebar grants. Returns what went wrong. */
async function unlock(key) {
  const headers = { Authorization: `Bearer ${key}` };
  const response = await fetch("./", { headers });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!find("brui-sidebar", page)) return "That is not this server's key.";
  find("#tools").replaceChildren(...find("#tools", page).childNodes);
  const sidebar = h("brui-sidebar");
  sidebar.getGrant = async () => {
    const body = JSON.stringify({ subject: "brui-try-page" });
    const { token, expires_at } = await (await fetch("v1/grants", { method: "POST", headers, body })).json();
    return { token, expires_at };
  };
  document.body.append(sidebar);
}
