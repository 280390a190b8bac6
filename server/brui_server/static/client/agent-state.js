// What the agent is doing, as a listening indicator shows it. Pure.

const STALLED_AFTER_MS = {
  idle: Infinity,
  listening: 60_000,
  endpointing: 5000,
  thinking: 30_000,
  speaking: 120_000,
  interrupted: 10_000,
};

export function deriveAgentState(messages) {
  let current = { state: "idle", sinceMs: 0 };
  for (const { message, atMs } of messages) {
    const state = nextState(message.type, current.state);
    if (!state) continue;
    current = {
      state,
      sinceMs: state === current.state ? current.sinceMs : atMs,
      turnId: message.turnId || current.turnId,
    };
  }
  return current;
}

/** The state has been held for longer than is plausible. */
export function isStalled({ state, sinceMs }, nowMs) {
  return nowMs - sinceMs > STALLED_AFTER_MS[state];
}

function nextState(type, state) {
  switch (type) {
    case "speech_started":
      return "listening";
    case "speech_ended":
      return "endpointing";
    case "stt_output":
    case "turn_complete":
    case "agent_tool_call":
    case "tool_call_started":
    case "tool_call_delayed":
      return "thinking";
    case "agent_chunk":
      return state === "speaking" ? state : "thinking";
    case "tts_chunk":
      return "speaking";
    case "agent_interrupted":
      return "interrupted";
    case "tts_end":
    case "agent_end":
      return state === "speaking" ? "idle" : undefined;
  }
}
