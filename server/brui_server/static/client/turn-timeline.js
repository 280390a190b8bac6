// One turn's latency as a waterfall. Pure.

/** A spoken turn answered sooner than this was probably cut off. */
export const FLOOR_MS = 700;

/** Syrinx's labels. A segment has that of the mark which closes it. */
const MARKS = {
  speechEndMs: "You stopped speaking",
  textReadyMs: "Deciding you're done, transcribing, and thinking",
  firstAudioByteMs: "Voice (to first audio)",
  firstAudioPlayedMs: "First audio out",
  lastAudioPlayedMs: "Agent speaking",
};
const ENDPOINTS = { text: "typed", provider_stt: "endpoint", smart_turn: "endpoint", timer: "endpoint" };

export function buildTurnTimeline({ turnId, timings, endpointingOwner }) {
  const empty = { turnId, endpoint: ENDPOINTS[endpointingOwner] ?? "unknown", segments: [], totalMs: 0 };
  if (!timings) return { ...empty, unavailable: "no-metrics" };
  const marks = Object.keys(MARKS).filter((mark) => Number.isFinite(timings[mark]));
  const toFirstAudioMs = [timings.ttfaPlayedMs, timings.ttfaMs].find(Number.isFinite);
  if (marks.length < 2) return { ...empty, totalMs: toFirstAudioMs ?? 0, unavailable: "insufficient-marks" };

  const times = marks.map((mark) => timings[mark] - timings[marks[0]]);
  const durations = times.slice(1).map((end, index) => Math.max(0, end - times[index]));
  const segments = durations.map((durationMs, index) => {
    const label = MARKS[marks[index + 1]];
    const slowest = durationMs > 0 && durationMs === Math.max(...durations);
    return { key: label, label, startMs: times[index], durationMs, slowest };
  });
  const totalMs = toFirstAudioMs ?? times.at(-1);
  const isFast = totalMs > 0 && totalMs < FLOOR_MS;
  return { ...empty, segments, totalMs, ...(isFast && { suspiciouslyFast: { totalMs, floorMs: FLOOR_MS } }) };
}
