import type { TurnRecord } from "./record.js";

export const FLOOR_MS: number;

export interface TurnTimeline {
  turnId: string;
  endpoint: "typed" | "endpoint" | "unknown";
  segments: { key: string; label: string; startMs: number; durationMs: number; slowest: boolean }[];
  totalMs: number;
  unavailable?: "no-metrics" | "insufficient-marks";
  /** A spoken turn that was answered this soon was probably cut off. */
  suspiciouslyFast?: { totalMs: number; floorMs: number };
}

export function buildTurnTimeline(turn: TurnRecord): TurnTimeline;
