/** A message of the protocol. Skip the types and fields that you do not know. */
export interface Message {
  type: string;
  turnId?: string;
  [field: string]: any;
}

export interface TimedMessage {
  message: Message;
  atMs: number;
}

export interface ToolCallRecord {
  id?: string;
  name?: string;
  args?: unknown;
  result?: unknown;
  phase?: "started" | "delayed" | "complete" | "failed";
  afterMs?: number;
}

export interface TurnRecord {
  turnId: string;
  startedAtMs: number;
  events: TimedMessage[];
  droppedEvents: number;
  userInterim?: string;
  userTranscript?: string;
  userConfidence?: number;
  /** The user's input is. */
  complete: boolean;
  agentText: string;
  toolCalls: ToolCallRecord[];
  ttsAudioBytes: number;
  interrupted?: { atMs: number; reason?: string };
  /** The fields of `metrics`, as they are spelled there. An interrupted turn has none. */
  timings?: Record<string, number | string | boolean>;
  endpointingOwner?: string;
  endpointingReason?: string;
  errors: { atMs: number; component?: string; category?: string; message?: string }[];
}

export interface SessionRecord {
  /** The fields of `ready`. */
  config: Record<string, number | string | boolean>;
  turns: TurnRecord[];
  droppedTurns: number;
  sessionEvents: TimedMessage[];
}

/** By default it keeps 50 turns, and 500 events of each. */
export function buildSessionRecord(
  messages: Iterable<TimedMessage>,
  limits?: { maxTurns?: number; maxEventsPerTurn?: number },
): SessionRecord;
