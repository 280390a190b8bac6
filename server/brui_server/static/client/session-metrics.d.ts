import type { SessionRecord, TurnRecord } from "./record.js";

export interface StageMetrics {
  stage: "stt" | "llm" | "tts" | "e2e";
  label: string;
  count: number;
  medianMs: number;
  p95Ms: number;
  maxMs: number;
}

export interface SessionMetrics {
  stages: StageMetrics[];
  turnCount: number;
  measuredTurnCount: number;
  suspiciouslyFastTurnIds: string[];
  unavailable: boolean;
  floorMs: number;
}

/** Percentiles are by nearest rank, so each is a value that was measured. */
export function buildSessionMetrics(session: SessionRecord | TurnRecord[]): SessionMetrics;
