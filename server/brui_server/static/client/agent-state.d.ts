import type { TimedMessage } from "./record.js";

export interface AgentStateSnapshot {
  state: "idle" | "listening" | "endpointing" | "thinking" | "speaking" | "interrupted";
  sinceMs: number;
  turnId?: string;
}

export function deriveAgentState(messages: Iterable<TimedMessage>): AgentStateSnapshot;
/** The state has been held for longer than is plausible, such as 30 s of thinking. */
export function isStalled(snapshot: AgentStateSnapshot, nowMs: number): boolean;
