import "./webrtc.js";

export { BruiClient } from "./client.js";
export { createProvider, hasProvider, listProviders, registerProvider } from "./providers.js";
export { createClientToolRegistry } from "./tools.js";
export * from "./audio/index.js";
export * from "./agent-state.js";
export * from "./record.js";
export * from "./session-metrics.js";
export * from "./turn-timeline.js";
