// A conversation with a brui server, without a user interface. index.d.ts describes each member.

import { Connection } from "./connection.js";
import { Host } from "./host.js";
import { Memory } from "./memory.js";
import { Outbox } from "./outbox.js";
import { Turns } from "./turns.js";

const QUESTION_CHECK_MS = 3000;
const OUTAGES = ["reconnecting", "refused", "elsewhere", "closed"];

export class BruiClient {
  voice;
  editedStepId;
  #options;
  #connection;
  #listeners = new Set();
  #turns;
  #outbox;
  #host;
  /** Known only once the server has said who is here. Until then nothing stored is shown. */
  #user;
  #recalled = [];
  #isJoined = false;
  #isRestored = false;
  #state;
  #questionCheck;
  #page;
  #loadingVoice;
  constructor(options = {}) {
    const server = new URL(options.url ?? "..", options.url ? globalThis.location?.href : import.meta.url);
    const url = `${server.protocol.replace("ws", "http")}//${server.host}${server.pathname.replace(/(\/ws)?\/?$/, "/")}`;
    const grant = server.searchParams.has("token") ? { token: server.searchParams.get("token") } : undefined;
    this.#options = options = { getGrant: () => grant, ...options, url };
    this.memory = new Memory(options.storageKey !== undefined && `brui:${url}#${options.storageKey}`);
    this.#turns = new Turns(this.#emit);
    this.#connection = new Connection(options, {
      onDial: () => this.#dialling(),
      onStatus: (status) => this.#statusChanged(status),
      onMessage: (message) => this.#receive(message),
      onAudio: (audio) => this.voice?.play(audio),
      onEnded: () => this.#forget(),
    });
    this.#host = new Host(this, options, this.#connection, this.#emit);
    this.#outbox = new Outbox({
      turns: () => this.#turns,
      isReady: () => this.#isRestored,
      prepare: () => this.#host.sendContext(),
      send: (message) => this.send(message) && (this.#connection.expectAnswer(), true),
      onChange: () => this.#outboxChanged(),
      onUnsent: (texts, code) => {
        for (const text of texts.reverse()) this.#emit("unsent", { text });
        if (code) this.#emit("problem", { code });
      },
    });
  }

  get status() {
    return this.#connection.status;
  }

  get features() {
    return this.#connection.provider?.features ?? {};
  }

  get clientToolPolicy() {
    return this.#connection.clientToolPolicy;
  }

  get turns() {
    return [...this.#turns.byId.values()];
  }

  get waiting() {
    return this.#outbox.entries
      .filter(({ message }) => message.text)
      .map(({ message, state }) => ({ id: message.turnId, text: message.text, state }));
  }

  get agentState() {
    const { last, isRunning } = this.#turns;
    const voice = this.voice?.state;
    if (this.status !== "connected") return "offline";
    if (voice === "hearing" || voice === "speaking") return voice === "hearing" ? "listening" : voice;
    // The steps that a yes has started belong to the turn that asked.
    const isActing = ({ steps }) => steps.some(({ status }) => status === "running");
    if (isRunning) return !last.text || this.turns.some(isActing) ? "acting" : "thinking";
    if (voice === "thinking" || this.#outbox.inFlight) return "thinking";
    return last?.question || last?.options?.length ? "asking" : (voice ?? "idle");
  }

  /** A yes would then approve the plan without the edits. */
  get isEditing() {
    return Boolean(this.#turns.last?.question?.steps.some(({ id }) => id === this.editedStepId));
  }

  get mode() {
    return this.memory.get("mode") || "Act";
  }

  set mode(mode) {
    this.memory.set("mode", mode);
    this.#host.sendOptions();
  }

  get speak() {
    return this.memory.get("speak") || (this.#options.speak ?? "auto");
  }

  set speak(speak) {
    this.memory.set("speak", speak);
    this.#host.sendOptions();
    if (speak === "never") this.voice?.clear();
    this.#refresh();
  }

  get draft() {
    return (this.#user !== undefined && this.memory.get("draft")) || "";
  }

  set draft(text) {
    if (this.#user !== undefined) this.memory.set("draft", text);
  }

  on(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  connect() {
    this.#page ??= this.#followPage();
    if (this.#options.audioContext) this.loadVoice();
    this.#connection.open();
    return new Promise((resolve) => {
      const stop = this.on(({ type, status }) => type === "status" && stop() && resolve(status === "connected"));
    });
  }

  close() {
    this.#page?.abort();
    this.#page = undefined;
    this.#connection.close();
  }

  async end() {
    const session = this.#session();
    this.interrupt();
    this.close();
    this.#forget(true);
    const endSession = this.#options.endSession ?? (await import("./end-session.js")).endSession;
    if (session.sessionId) await endSession({ ...session, grant: session.grant ?? (await this.#options.getGrant?.()) });
  }

  newConversation() {
    this.interrupt();
    this.#startOver(() => {
      this.memory.set("session", "");
      this.#clearTurns();
    });
  }

  reset() {
    this.memory.announceSignOut();
    this.#signedOut();
  }

  registerClientTool(name, handler) {
    return this.#host.registry.register(name, handler);
  }

  registerTool(tool) {
    return this.#host.registry.registerTool(tool);
  }

  async sendText(text) {
    return Boolean(text.trim()) && this.#begin({ type: "text", text: text.trim(), early: this.isEditing });
  }

  answer(turnId, approve) {
    return this.#begin({ type: "brui_answer", turnId, approve });
  }

  undo(turnId) {
    return this.#begin({ type: "brui_undo", turnId });
  }

  withdraw(id) {
    this.#outbox.giveBack(
      this.#outbox.entries.filter(({ message, state }) => message.turnId === id && state !== "sent"),
    );
  }

  interrupt() {
    this.#outbox.giveBackUnsent();
    this.voice?.clear();
    this.send({ type: "client_interrupt" });
  }

  send(message) {
    return this.#connection.send(message);
  }

  async loadVoice() {
    const { Voice } = await import("./voice.js");
    return (this.voice = await (this.#loadingVoice ??= Voice.load(this, this.#options, {
      connection: this.#connection,
      sendContext: (turnId) => this.#host.sendContext(turnId),
      emit: this.#emit,
      onChange: () => this.#refresh(),
    })));
  }

  #emit = (type, fields) => {
    for (const listener of [...this.#listeners]) {
      try {
        listener({ type, ...fields });
      } catch (error) {
        console.error(error);
      }
    }
  };

  #begin(message) {
    this.#emit("sending");
    if (this.status === "elsewhere") this.connect();
    const sent = this.#outbox.add(message);
    if (OUTAGES.includes(this.status)) this.#outbox.giveBackUnsent("notSent");
    return sent;
  }

  #followPage() {
    const page = new AbortController();
    const on = (type, listener) => globalThis.addEventListener?.(type, listener, { signal: page.signal });
    // The back-forward cache keeps the page as it is now, and another user may be the one who comes back.
    on("pagehide", () => {
      this.#conceal();
      this.#connection.close();
    });
    on("pageshow", ({ persisted }) => persisted && this.connect());
    on("storage", () => this.memory.takeSignOut() && this.#signedOut());
    on("visibilitychange", () => this.status === "elsewhere" && !document.hidden && this.connect());
    return page;
  }

  #dialling() {
    if (this.memory.takeSignOut()) this.#forget();
    return { sessionId: this.#session().sessionId, clientTools: this.#host.chooseTools() };
  }

  #session() {
    return {
      url: this.#options.url,
      grant: this.#connection.grant,
      sessionId: this.memory.get("session") || undefined,
    };
  }

  #statusChanged(status) {
    this.#isJoined = this.#isRestored = false;
    if (status === "refused" && this.#user !== undefined) this.#conceal();
    if (OUTAGES.includes(status)) this.#outbox.giveBackUnsent(status !== "closed" && "notSent");
    this.#emit("status", { status });
    this.#refresh();
  }

  #receive(message) {
    switch (message.type) {
      case "ready":
        this.#begun(message);
        break;
      case "brui_conversation":
        // A second one on the same connection says that the user's turns were erased.
        if (this.#isJoined) this.#clearTurns();
        if (this.#isJoined || this.#connection.ready.resumed) this.#restore(message.turns, message.results);
        this.#isJoined = true;
        break;
      case "brui_warning":
        console.warn(`brui: ${message.message}`);
        break;
      case "brui_turn": {
        const isNew = !this.#turns.byId.has(message.turn.id);
        this.#turns.put(message.turn);
        if (isNew && message.turn.kind !== "spoken") this.#outbox.acknowledge();
        break;
      }
      case "tts_end": // A second yes makes no turn.
        if (message.turnId === this.#outbox.inFlight?.message.turnId && !this.#turns.byId.has(message.turnId)) {
          this.#outbox.acknowledge();
        }
        break;
      case "brui_tool_call":
        this.#host.call(message);
        break;
      case "brui_unhandled":
        this.#emit("unhandled", { call: message.call });
        break;
      case "error":
        this.#failed(message);
        break;
      default:
        this.#turns.take(message);
    }
    this.#emit("message", { message });
    this.#outbox.advance();
    this.#refresh();
  }

  #begun(ready) {
    const user = ready.user ?? "-";
    if (user !== this.memory.get("user")) this.#forget();
    const isFirst = this.#user === undefined;
    if (isFirst) this.#recalled = JSON.parse(this.memory.get("unsent") || "[]");
    this.memory.set("user", (this.#user = user));
    this.memory.set("session", ready.sessionId);
    this.#host.sendOptions();
    if (isFirst) this.#emit("user", { isKnown: true });
    this.#emit("status", { status: "connected" });
    if (ready.resumed) return;
    if (this.#turns.last) {
      this.#outbox.giveBackUnsent();
      this.#emit("problem", { code: "conversationEnded" });
    }
    this.#restore([]);
  }

  #restore(turns, results) {
    this.#turns.restore(turns, results);
    this.#outbox.settle(this.#recalled.splice(0), this.#connection.ready.resumed);
    this.#isRestored = true;
    this.#outboxChanged();
  }

  #failed({ message: text, component, category, limit }) {
    // These say why the connection is about to end. Its status tells the user what that means.
    if (!limit && (this.status !== "connected" || component === "session" || category === "session_timeout")) {
      return console.warn(`brui: ${text}`);
    }
    // A failed turn's own reply says more exactly what was and was not done.
    if (component === "llm.error" && this.#turns.last?.reply) return;
    const { inFlight } = this.#outbox;
    if (component === "transport" && this.#isRestored && inFlight?.state === "sent") this.#outbox.giveBack([inFlight]);
    this.#emit("problem", { code: "server", text });
  }

  #outboxChanged() {
    const sentences = this.#outbox.entries.filter(({ message }) => message.text);
    if (this.#user !== undefined) this.memory.set("unsent", sentences.length ? JSON.stringify(sentences) : "");
    this.#emit("waiting");
    this.#refresh();
  }

  #refresh() {
    const { agentState: state } = this;
    if (state === this.#state) return;
    this.#state = state;
    clearInterval(this.#questionCheck);
    // The server answers a ping with the news that a question has expired, or was answered elsewhere.
    const check = () => this.#turns.last.question && this.send({ type: "ping" });
    if (state === "asking") this.#questionCheck = setInterval(check, QUESTION_CHECK_MS);
    this.#emit("agent", { state });
  }

  #signedOut() {
    this.interrupt();
    this.#startOver(() => this.#forget(true));
  }

  #startOver(clear) {
    const session = this.#session();
    this.#connection.close();
    clear();
    const endSession = async () => this.#options.endSession?.(session);
    if (session.sessionId) endSession().catch(console.warn);
    if (this.#page) this.connect();
  }

  /** What is typed before anyone is known belongs to whoever comes, unless `isCertain`. */
  #forget(isCertain) {
    if (isCertain || this.#user !== undefined) this.#conceal();
    this.memory.forgetUser();
  }

  #conceal() {
    this.#user = undefined;
    this.#emit("user", { isKnown: false });
    this.#clearTurns();
  }

  #clearTurns() {
    this.voice?.stop();
    this.#turns = new Turns(this.#emit);
    this.#outbox.remove(this.#outbox.entries);
    this.#emit("cleared");
  }
}
