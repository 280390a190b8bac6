import "./webrtc.js";

export { BruiClient } from "./client.js";
export { createProvider, hasProvider, listProviders, registerProvider } from "./providers.js";
export { createClientToolRegistry } from "./tools.js";
export { MicCapture } from "./audio/capture.js";
export { createStreamLevelMeter } from "./audio/level.js";
export { AudioPlayback } from "./audio/playback.js";
export { floatToPcm16, pcm16ToFloat, resampleLinear, rms } from "./audio/samples.js";
export { deriveAgentState, isStalled } from "./agent-state.js";
export { buildSessionRecord } from "./record.js";
export { buildSessionMetrics } from "./session-metrics.js";
export { buildTurnTimeline } from "./turn-timeline.js";
