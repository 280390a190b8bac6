// A session's latency for each stage. Pure.

import { FLOOR_MS } from "./turn-timeline.js";

/** Each with its label, and its field in the spellings that Syrinx has had. */
const STAGES = {
  stt: ["End of turn", "eouDelayMs", "sttMs"],
  llm: ["First text", "llmTtftMs", "llmTTFTMs"],
  tts: ["First audio", "ttsTtfbMs", "ttsTTFBMs"],
  e2e: ["End to end", "ttfaPlayedMs", "ttfaMs", "e2eMs"],
};

export function buildSessionMetrics(session) {
  const turns = session.turns ?? session;
  const measured = turns.filter(({ timings }) => timings);
  const stages = Object.entries(STAGES).flatMap(([stage, [label]]) => {
    const values = measured.flatMap((turn) => durationOf(turn, stage) ?? []).sort((a, b) => a - b);
    const [medianMs, p95Ms, maxMs] = [50, 95, 100].map((percent) => percentile(values, percent));
    return values.length ? { stage, label, count: values.length, medianMs, p95Ms, maxMs } : [];
  });
  const fast = measured.filter((turn) => durationOf(turn, "e2e") > 0 && durationOf(turn, "e2e") < FLOOR_MS);
  return {
    stages,
    turnCount: turns.length,
    measuredTurnCount: measured.length,
    suspiciouslyFastTurnIds: fast.map(({ turnId }) => turnId),
    unavailable: !measured.length,
    floorMs: FLOOR_MS,
  };
}

function durationOf({ timings }, stage) {
  const [, ...fields] = STAGES[stage];
  return fields.map((field) => timings[field]).find(Number.isFinite);
}

/** By nearest rank, so it is a value that was measured. */
function percentile(ordered, percent) {
  return ordered[Math.ceil((percent * ordered.length) / 100) - 1];
}
