// Carries the server's messages to the panel, the voice and the page, and the user's wishes back.

import { Connection } from "./connection.js";
import { Panel } from "./panel.js";
import { Voice } from "./voice.js";
import { words } from "./words.js";

const OUTCOMES = ["done", "failed", "undone", "unknown"];
const PATIENCE_MS = 5000;

export class Session {
  #host;
  #tools;
  #connection = new Connection(this);
  #panel;
  #onConnecting;
  #connecting;
  /** The spoken turn that is under way, from its first sound to the end of its reply. */
  #spoken;

  constructor(host, tools) {
    this.#host = host;
    this.#tools = tools;
    this.memory = tabMemory(host.id);
    this.voice = new Voice(this.#connection, this.memory, {
      onChange: () => this.#refresh(),
      onLevel: (level) => this.#panel.composer.showLevel(level),
      onProblem: (text) => this.#panel.notify(text),
      // The silence that follows would end half a sentence as if it were whole.
      onCut: () => this.#spoken?.isTalking && this.interrupt(this.#spoken.turnId),
    });
    this.#panel = new Panel(host, this);
    tools.onChange = () => this.#sendOptions();
  }

  open() {
    if (this.#connection.status === "closed") this.reconnect();
  }

  reconnect() {
    this.#connection.open();
  }

  close() {
    this.#connection.close();
  }

  reset() {
    this.interrupt();
    this.memory.set("session", "");
    this.#panel.transcript.replace([]);
    if (this.#host.isConnected) this.reconnect();
  }

  getGrant() {
    return this.#host.getGrant?.();
  }

  async say(text) {
    return Boolean(text.trim()) && this.#beginTurn({ type: "text", text: text.trim() });
  }

  answer(turnId, approve) {
    return this.#beginTurn({ type: "brui_answer", turnId, approve });
  }

  undo(turnId) {
    return this.#beginTurn({ type: "brui_undo", turnId });
  }

  interrupt(contextId) {
    this.voice.playback.clear();
    this.#connection.send({ type: "client_interrupt", contextId });
  }

  setMode(mode) {
    this.memory.set("mode", mode);
    this.#sendOptions();
  }

  setQuiet(isQuiet) {
    this.voice.setQuiet(isQuiet);
    this.#sendOptions();
  }

  onStatus(status) {
    this.#onConnecting?.();
    if (status === "connecting") this.#connecting = new Promise((resolve) => (this.#onConnecting = resolve));
    // After a gap in the audio, the server would hear only the end of a sentence.
    if (status !== "connected") this.voice.stop();
    this.#spoken = undefined;
    this.#panel.showConnection(status);
    this.#refresh();
  }

  onAudio(frame) {
    this.voice.play(frame);
  }

  onMessage(message) {
    const { transcript } = this.#panel;
    switch (message.type) {
      case "ready":
        this.voice.outputRate = message.audio.outputSampleRateHz;
        if (!message.resumed && transcript.last) this.#panel.notify(words.conversationEnded);
        return this.#sendOptions();
      case "brui_conversation":
        this.#restore(message.turns);
        break;
      case "brui_turn":
        this.#panel.showTurn(message.turn);
        this.#emit("brui-turn", message.turn);
        break;
      case "brui_step":
        transcript.showStep(message.turnId, message.step);
        this.#report(message.turnId, message.step);
        break;
      case "stt_output":
        return this.#panel.composer.acknowledge();
      case "agent_chunk":
        return transcript.append(message.turnId, message.text);
      case "brui_tool_call":
        return this.#tools.serve(message, this.#connection.sender());
      case "audio_clear":
        return this.voice.playback.clear(message.turnId);
      case "error":
        return this.#showError(message);
      case "speech_started":
        this.#spoken = { turnId: message.turnId, isTalking: true };
        transcript.showHeard("…");
        this.#sendContext();
        break;
      default:
        if (!this.#spoken || message.turnId !== this.#spoken.turnId) return;
        this.#followSpoken(message);
    }
    this.#refresh();
  }

  #followSpoken({ type, transcript }) {
    const isOver = type === "tts_end" || type === "agent_interrupted";
    if (type === "stt_chunk") this.#panel.transcript.showHeard(transcript);
    if (type === "speech_ended") this.#spoken.isTalking = false;
    if (type === "turn_complete" || isOver) this.#panel.transcript.showHeard("");
    if (isOver) this.#spoken = undefined;
  }

  #showError({ message, component, category }) {
    // These say why the socket is about to close. The connection's status tells the user what that means.
    if (this.#connection.status !== "connected" || component === "session" || category === "session_timeout") {
      return console.warn(`brui: ${message}`);
    }
    // A failed turn's own reply says more exactly what was and was not done.
    if (component === "llm.error" && this.#panel.transcript.last?.reply) return;
    if (component === "stt.error") this.voice.stop();
    if (component === "transport") this.#panel.takeBack();
    this.#panel.notify(message);
  }

  /** Shows the server's copy, and tells the page of the outcomes that it missed while it was away. */
  #restore(turns) {
    const { transcript } = this.#panel;
    const known = transcript.last && new Map(transcript.steps.map((step) => [step.id, step.status]));
    transcript.replace(turns);
    for (const turn of turns) {
      this.#emit("brui-turn", turn);
      for (const step of known ? turn.steps : []) {
        if (known.get(step.id) !== step.status) this.#report(turn.id, step);
      }
    }
  }

  #report(turnId, step) {
    if (OUTCOMES.includes(step.status)) this.#emit("brui-action", { ...step, turnId });
  }

  #emit(type, detail) {
    this.#host.dispatchEvent(new CustomEvent(type, { detail: structuredClone(detail), bubbles: true, composed: true }));
  }

  async #beginTurn(message) {
    await Promise.race([this.#connecting, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    if (this.#connection.status !== "connected") return this.#refuse(words.notSent);
    const send = this.#connection.sender();
    this.#panel.notify("");
    this.#panel.transcript.scrollToEnd();
    if (!(await this.#sendContext())) return false;
    try {
      return send(message) || this.#refuse(words.notSent);
    } catch {
      return this.#refuse(words.tooLong);
    }
  }

  async #sendContext() {
    try {
      const { context } = this.#host;
      this.#sendOptions({ context: (await (typeof context === "function" ? context() : context)) ?? null });
      return true;
    } catch (error) {
      console.warn("brui: the context cannot be sent.", error);
      // A spoken turn goes ahead, and must not act on the state of an earlier one.
      this.#sendOptions({ context: null });
      return this.#refuse(words.noContext);
    }
  }

  #sendOptions(more) {
    this.#connection.send({
      type: "brui_options",
      mode: this.#panel.composer.mode,
      clientTools: this.#tools.names,
      speak: this.voice.isQuiet ? "never" : "auto",
      ...more,
    });
  }

  #refuse(text) {
    this.#panel.notify(text);
    return false;
  }

  #refresh() {
    this.#panel.showAgent(this.#agentState());
  }

  #agentState() {
    const { transcript } = this.#panel;
    const { last } = transcript;
    if (this.#connection.status !== "connected") return "offline";
    if (this.#spoken?.isTalking) return "listening";
    if (this.voice.playback.isPlaying) return "speaking";
    if (last?.status === "running") {
      // The steps that a yes has started belong to the turn that asked.
      return !last.text || transcript.steps.some((step) => step.status === "running") ? "acting" : "thinking";
    }
    if (this.#spoken && !this.voice.isQuiet) return "thinking";
    if (last?.question) return "asking";
    return this.voice.isOn && !this.voice.isMuted ? "listening" : "idle";
  }
}

function tabMemory(name) {
  const prefix = `${import.meta.url}#${name}/`;
  // Storage throws where the user or a sandboxed frame forbids it. Values then last until the reload.
  const values = new Map();
  return {
    get(key) {
      try {
        return values.get(key) ?? sessionStorage.getItem(prefix + key);
      } catch {
        return null;
      }
    },
    set(key, value) {
      values.set(key, value);
      try {
        sessionStorage.setItem(prefix + key, value);
      } catch {}
    },
  };
}
