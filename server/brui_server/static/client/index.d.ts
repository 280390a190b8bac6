import type { Message } from "./record.js";

export * from "./audio/index.js";
export * from "./agent-state.js";
export * from "./record.js";
export * from "./session-metrics.js";
export * from "./turn-timeline.js";

type Maybe<T> = T | Promise<T>;
type Arguments = Record<string, any>;

// The conversation

export type ConnectionStatus = "connecting" | "connected" | "reconnecting" | "refused" | "elsewhere" | "closed";
export type AgentMode = "offline" | "idle" | "listening" | "thinking" | "acting" | "speaking" | "asking";

export interface Step {
  id: string;
  action: string;
  label: string;
  arguments: Arguments;
  /** What users call the arguments. */
  titles?: Record<string, string>;
  /** What users call the values that are choices. */
  labels?: Arguments;
  status: "pending" | "running" | "done" | "failed" | "skipped" | "declined" | "undone" | "unknown";
  preview?: string;
  reason?: string;
  result?: any;
  progress?: { done: number; total?: number; text?: string };
}

export interface AskedStep extends Step {
  schema?: Arguments;
  /** What applies where an argument is left out. A yes covers these too. */
  defaults?: Arguments;
  optional?: Arguments;
  /** The same was done earlier in this run. */
  repeat?: boolean;
}

export interface Turn {
  id: string;
  kind: "typed" | "spoken" | "answer" | "undo";
  text: string;
  reply: string;
  thinking?: string;
  /** "lost": the server forgot it while it ran. */
  status: "running" | "done" | "failed" | "interrupted" | "lost";
  steps: Step[];
  undoable: boolean;
  question?: { steps: AskedStep[] };
  /** The end of `reply`, if that puts the question. */
  asked?: string;
  /** The choices of an `Ask`. Send one as the next sentence. */
  options?: string[];
  waterfall?: { totalMs: number; segments: { label: string; startMs: number; durationMs: number; slowest: boolean }[] };
  /** It belongs to a conversation that the server no longer has. */
  isOver?: boolean;
}

export type ProblemCode =
  | "server"
  | "notSent"
  | "tooLong"
  | "noContext"
  | "editing"
  | "conversationEnded"
  | `microphone${"Refused" | "Missing" | "Insecure" | "Failed" | "Cut"}`;

export type ClientEvent =
  | { type: "message"; message: Message }
  | { type: "status"; status: ConnectionStatus }
  | { type: "agent"; state: AgentMode }
  /** "turn": it began, ended or was restored. "change": the same, and each new word, step or progress. */
  | { type: "turn" | "change"; turn: Turn }
  /** An action has ended, or was undone. */
  | { type: "action"; action: Step & { turnId: string } }
  | { type: "unhandled"; call: UnhandledClientToolCall }
  /** This sentence did not run. Put it back in the text box. */
  | { type: "unsent"; text: string }
  /** With the code "server", `text` is meant for the user. */
  | { type: "problem"; code: ProblemCode; text?: string }
  /** If `isKnown`, `draft` can now be read. If not, remove all that the last user left. */
  | { type: "user"; isKnown: boolean }
  | { type: "level"; source: "input" | "output"; level: number }
  /** Something is about to be sent; `waiting` has changed; `voice` has; `turns` is empty again. */
  | { type: "sending" | "waiting" | "voice" | "cleared" };

export interface ClientOptions {
  /** The server, its `/ws`, or a grant's `url`. By default the server that this script came from. */
  url?: string | URL;
  /** Called before connecting, and at a reconnect if the grant has expired or is refused. */
  getGrant?(): Maybe<SessionGrant | undefined>;
  /** By default the grant's `transport`, or else "websocket", or with `negotiate` "webrtc". */
  provider?: string;
  /** With it, the tab keeps its conversation, draft and choices across a reload. */
  storageKey?: string;
  /** Any JSON, or a function that gives it within 5 s. It is read before each turn. */
  context?: unknown;
  /** Gives further tools, anew before each turn. */
  findTools?(): Maybe<PageTool[] | undefined>;
  clientTools?: ClientToolRegistry;
  /** By default the browser's. */
  locale?: string;
  timeZone?: string;
  speak?: "auto" | "always" | "never";
  /** With it, replies can be played before the microphone is on. */
  audioContext?: AudioContext;
  jitterBuffer?: { targetBufferMs?: number };
  /** False keeps to PCM. */
  opus?: boolean;
  /** Opens the WebRTC session, in place of `POST /v1/webrtc`. */
  negotiate?(request: SessionRequest & { sdp: string }): Maybe<SdpNegotiationResult>;
  /** Gets each message that the client has sent, in order, apart from audio. */
  sendSessionEvent?(message: Message): unknown;
  /** Called by `end`, in place of `DELETE /v1/sessions/ID`, and by `reset` and `newConversation`. */
  endSession?(session: SessionRequest): unknown;
}

export class BruiClient {
  constructor(options?: ClientOptions);
  readonly status: ConnectionStatus;
  readonly agentState: AgentMode;
  readonly turns: Turn[];
  /** The sentences that are not yet turns. */
  readonly waiting: { id: string; text: string; state: "waiting" | "preparing" | "sent" }[];
  readonly features: ProviderFeatures;
  readonly clientToolPolicy?: Record<string, ClientToolPolicy>;
  /** Present once `loadVoice` has resolved. */
  readonly voice?: Voice;
  mode: "Act" | "Info";
  speak: "auto" | "always" | "never";
  /** The text box's content, which is kept for the tab and shown to no other user. */
  draft: string;
  /** While this step's question is being edited, a typed yes does not approve it, and speech is dropped. */
  editedStepId?: string;
  readonly isEditing: boolean;

  /** Returns a function that removes the listener again. */
  on(listener: (event: ClientEvent) => void): () => void;
  /** Resolves to whether it got through. If not, it keeps trying, unless the server has refused it. */
  connect(): Promise<boolean>;
  /** The conversation can be resumed. */
  close(): void;
  /** Closes, and ends the conversation for good. */
  end(): Promise<void>;
  newConversation(): void;
  /** For a sign-in or a sign-out: forgets the user in every tab, and asks for a new grant. */
  reset(): void;

  /** Waits for a running turn to end. These three resolve to whether it was sent. */
  sendText(text: string): Promise<boolean>;
  answer(turnId: string, approve: boolean | { id: string; arguments?: Arguments }[]): Promise<boolean>;
  undo(turnId: string): Promise<boolean>;
  /** Takes a waiting sentence back. */
  withdraw(id: string): void;
  /** Stops the running turn, and takes back all that waits. */
  interrupt(): void;
  /** Sends any message of the protocol at once. False if there is no connection. */
  send(message: Message): boolean;

  registerClientTool(actionName: string, handler: ClientTool): () => void;
  registerTool(tool: PageTool): () => void;
  loadVoice(): Promise<Voice>;
}

export interface Voice {
  readonly isOn: boolean;
  readonly isMuted: boolean;
  /** What has been understood of the sentence that is being spoken. */
  readonly heard: string;
  /** Resolves to whether the microphone is on. If not, a "problem" event says why. */
  listen(): Promise<boolean>;
  /** A sentence that has just been said is still answered. */
  stopListening(): void;
  toggle(): void;
  /** Also drops an unfinished sentence, and silences the reply. */
  stop(): void;
  setMuted(isMuted: boolean): void;
}

// Tools

/** An undo gets what its action returned as `result`. */
export type ClientTool = (args: any, call: { result?: any; signal: AbortSignal }) => unknown;

/** WebMCP's shape, with `message` and `undo` besides. */
export interface PageTool {
  name: string;
  title?: string;
  description?: string;
  inputSchema?: Arguments;
  annotations?: { readOnlyHint?: boolean };
  message?: string;
  execute: ClientTool;
  undo?: ClientTool;
}

export interface ClientToolRegistry {
  readonly names: string[];
  get(name: string): ClientTool | undefined;
  /** Throws if the name is taken. The remover only ever removes this entry. */
  register(name: string, handler: ClientTool): () => void;
  registerTool(tool: PageTool): () => void;
  snapshot(): ClientToolRegistry;
}

export function createClientToolRegistry(): ClientToolRegistry;

export interface UnhandledClientToolCall {
  callId: string;
  name: string;
  arguments: Arguments;
}

export interface ClientToolPolicy {
  /** The model is asked again after this tool's result. */
  followUpResponse?: boolean;
}

// Providers

export type SessionGrant = { token?: string; url?: string; expires_at?: number } & (
  { transport?: "websocket"; mode?: "relay" } | { transport: "webrtc"; mode?: "direct"; ice_servers?: RTCIceServer[] }
);

export interface SessionRequest {
  /** The server, with a slash at its end. */
  url: string;
  grant?: SessionGrant;
  sessionId?: string;
}

export interface SdpNegotiationResult {
  sdp: string;
  clientToolPolicy?: Record<string, ClientToolPolicy>;
}

export interface ProviderFeatures {
  /** Only the handlers that are registered when it connects are used. */
  clientTools?: boolean;
  /** Handlers are looked up at each call. With neither flag, none are offered. */
  dynamicClientTools?: boolean;
}

export interface VoiceAgentProviderEvents {
  /** The first message has to be `ready`. */
  onMessage(message: Message): void;
  /** A frame in its envelope. */
  onAudio(frame: ArrayBuffer): void;
  /** With one of the protocol's close codes, if there is one. The client then connects again. */
  onClose(code?: number): void;
}

export interface ConnectOptions extends SessionRequest {
  clientTools: ClientToolRegistry;
  negotiate?: ClientOptions["negotiate"];
  jitterBuffer?: ClientOptions["jitterBuffer"];
  events: VoiceAgentProviderEvents;
}

/** Each client makes one instance, and calls `connect` again after each `disconnect`. */
export interface VoiceAgentProvider {
  readonly features?: ProviderFeatures;
  connect(options: ConnectOptions): Maybe<void | Pick<SdpNegotiationResult, "clientToolPolicy">>;
  /** A message, or a frame of audio in its envelope. False if it could not be sent. */
  send(message: Message | Uint8Array): boolean | void;
  disconnect(): void;
  /** With these two, audio goes as media in place of frames. */
  readonly remoteStream?: MediaStream;
  setMicrophone?(track: MediaStreamTrack | null): void;
}

export function registerProvider(name: string, factory: () => VoiceAgentProvider): void;
export function createProvider(name: string): VoiceAgentProvider;
export function hasProvider(name: string): boolean;
export function listProviders(): string[];
