// Folds a conversation's messages into a record of its turns. Pure: the same messages give the same record.

const AUDIO_KEYS = [
  "inputSampleRateHz",
  "outputSampleRateHz",
  "encoding",
  "binaryEnvelope",
  "rawBinaryInput",
  "targetFrameDurationMs",
];

/** Past a bound the oldest goes, and `droppedTurns` or `droppedEvents` counts it. */
export function buildSessionRecord(messages, { maxTurns = 50, maxEventsPerTurn = 500 } = {}) {
  const record = { config: {}, turns: [], droppedTurns: 0, sessionEvents: [] };
  const turns = new Map();
  for (const { message, atMs } of messages) {
    const { type, turnId, sessionId, resumeWindowMs, audio } = message;
    if (type === "ready") {
      merge(record.config, { sessionId, resumeWindowMs });
      for (const key of AUDIO_KEYS) merge(record.config, { [key]: audio?.[key] });
    }
    if (type === "ready" || typeof turnId !== "string") {
      record.sessionEvents.push({ message, atMs });
      continue;
    }
    const turn = turns.get(turnId) ?? newTurn(turnId, atMs);
    if (turns.set(turnId, turn).size > maxTurns) {
      turns.delete(turns.keys().next().value);
      record.droppedTurns++;
    }
    if (turn.events.push({ message, atMs }) > maxEventsPerTurn) {
      turn.events.shift();
      turn.droppedEvents++;
    }
    apply(turn, message, atMs);
  }
  return { ...record, turns: [...turns.values()] };
}

function newTurn(turnId, startedAtMs) {
  const counts = { droppedEvents: 0, ttsAudioBytes: 0 };
  return { turnId, startedAtMs, complete: false, agentText: "", events: [], toolCalls: [], errors: [], ...counts };
}

function apply(turn, message, atMs) {
  switch (message.type) {
    case "stt_chunk":
      return (turn.userInterim = message.transcript);
    case "stt_output":
      delete turn.userInterim;
      delete turn.userConfidence;
      return merge(turn, { userTranscript: message.transcript, userConfidence: message.confidence });
    case "turn_complete":
      return merge(turn, { complete: true, userTranscript: message.transcript });
    case "agent_chunk":
      return (turn.agentText += message.text ?? "");
    case "agent_tool_call":
      return merge(callOf(turn, message.id), { name: message.name, args: message.args });
    case "agent_tool_result":
      return merge(callOf(turn, message.id), { result: message.result });
    case "tool_call_started":
    case "tool_call_delayed":
    case "tool_call_complete":
    case "tool_call_failed": {
      const phase = message.type.replace("tool_call_", "");
      return merge(callOf(turn, message.toolId), { name: message.toolName, phase, afterMs: message.afterMs });
    }
    case "tts_chunk":
      return (turn.ttsAudioBytes += message.byteLength ?? 0);
    case "agent_interrupted":
      return merge(turn, { interrupted: merge({ atMs }, { reason: message.reason }), agentText: message.text });
    case "metrics": {
      const { type, turnId, correlationId, endpointingOwner, endpointingReason, ...timings } = message;
      return merge(turn, { timings, endpointingOwner, endpointingReason });
    }
    case "error": {
      const { component, category, message: text } = message;
      return turn.errors.push(merge({ atMs }, { component, category, message: text }));
    }
  }
}

function callOf(turn, id) {
  const known = id && turn.toolCalls.find((call) => call.id === id);
  if (!known) turn.toolCalls.push(merge({}, { id }));
  return known || turn.toolCalls.at(-1);
}

/** An absent value never erases one. */
function merge(target, values) {
  for (const [name, value] of Object.entries(values)) if (value != null) target[name] = value;
  return target;
}
