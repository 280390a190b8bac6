// One action: its label, state and arguments, its progress while it runs, and then its result.

import { h, icon, setText } from "./dom.js";
import { describe, folded } from "./values.js";
import { words } from "./words.js";

const ICONS = {
  pending: "M12 7v5l3 3",
  running: "M12 4a8 8 0 1 1-8 8",
  done: "M6 13l4 4 8-9",
  failed: "M7 7l10 10M17 7L7 17",
  skipped: "M7 12h10",
  declined: "M7 12h10",
  undone: "M9 5L5 9l4 4M5 9h9a5 5 0 0 1 0 10h-3",
  unknown: "M9 9a3 3 0 1 1 4 3c-1 .4-1 1-1 2M12 18v.1",
};

export const statusIcon = (status) => icon(status, ICONS[status]);

export class StepView {
  #summary = h("div", { class: "summary" });
  #progress = h("div", { class: "progress" });
  #result = h("div", { class: "result", part: "result" });
  element = h("li", { class: "step" }, this.#summary, this.#progress, this.#result);
  #step;
  #drawn = {};

  show(step, render) {
    if (step !== this.#step) this.#showSummary((this.#step = step));
    this.#showProgress(step.progress);
    const result = step.status === "done" ? step.result : undefined;
    if ((result === undefined) === (this.#drawn.result === undefined) && render === this.#drawn.render) return;
    this.#showResult((this.#drawn = { result, render }), step);
  }

  #showSummary({ label, action, arguments: values, titles, labels, status, reason }) {
    const shown = Object.entries({ ...values, ...labels });
    const details = shown.map(([name, value]) => `${titles?.[name] ?? name}: ${describe(value)}`);
    this.element.dataset.status = status;
    const parts = [
      statusIcon(status),
      h("b", {}, label || action),
      h("span", { class: "state" }, words[status] ?? status),
      details.length && h("div", { class: "details" }, folded(details.join(" · "))),
      reason && h("span", { class: "reason" }, reason),
    ];
    this.#summary.replaceChildren(...parts.filter(Boolean));
  }

  #showProgress(progress) {
    if (!progress) return this.#progress.replaceChildren();
    const { done, total, text } = progress;
    if (!this.#progress.firstChild) this.#progress.append(h("progress", { "aria-label": words.progress }), h("span"));
    const [bar, caption] = this.#progress.children;
    if (total > 0) Object.assign(bar, { max: total, value: done });
    const count = [done, total].filter((each) => each != null).map((each) => each.toLocaleString());
    setText(caption, [text, count.join(" / ")].filter(Boolean).join(" · "));
  }

  async #showResult(wanted, step) {
    const { result, render } = wanted;
    const canBeDrawn = result !== undefined && (render || mayHoldRecords(result));
    const node = canBeDrawn && (await import("./result.js")).drawResult(step, render);
    if (wanted === this.#drawn) this.#result.replaceChildren(...(node ? [node] : []));
  }
}

function mayHoldRecords(result) {
  return result instanceof Object && [result, ...Object.values(result)].some((each) => each?.[0] instanceof Object);
}
