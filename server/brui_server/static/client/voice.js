// The microphone and the spoken replies of a client. It is loaded when first needed.

import { MicCapture } from "./audio/capture.js";
import { supportsOpus } from "./audio/opus.js";
import { CAPTURE_RATE, FramePath, MediaPath } from "./voice-paths.js";

/** Frames of 20 ms. The last few are sent again after a reconnect, in case a word had just begun. */
const [REPEATED_FRAMES, MAX_HELD_FRAMES] = [15, 250];

export class Voice {
  isMuted = false;
  /** What has been understood of the sentence that is being spoken. */
  heard = "";
  #client;
  #options;
  #inner;
  #canOpus;
  #microphone;
  #path;
  #isSilenced = false;
  #recent = [];
  /** The spoken turn that is under way, from its first sound to the end of its reply. */
  #spoken;

  static async load(client, options, inner) {
    const canOpus = options.opus !== false && (await supportsOpus(CAPTURE_RATE));
    return new Voice(client, options, inner, canOpus);
  }

  constructor(client, options, inner, canOpus) {
    this.#client = client;
    this.#options = options;
    this.#inner = inner;
    this.#canOpus = canOpus;
    client.on(({ type, status, message }) => {
      if (type === "status") this.#statusChanged(status);
      if (type === "message") this.#follow(message);
    });
    if (options.audioContext) this.#openPath();
  }

  get isOn() {
    return Boolean(this.#microphone?.track);
  }

  get state() {
    if (this.#spoken?.isTalking) return "hearing";
    if (this.#path?.isPlaying) return "speaking";
    if (this.#spoken && this.#client.speak !== "never") return "thinking";
    return this.isOn && !this.isMuted ? "listening" : undefined;
  }

  toggle() {
    return this.#microphone ? this.stopListening() : this.listen();
  }

  async listen() {
    if (this.#microphone) return this.isOn;
    this.#isSilenced = false;
    const microphone = (this.#microphone = new MicCapture({
      sampleRate: CAPTURE_RATE,
      onFrame: (samples) => this.#send(samples),
      onLevel: (level) => this.#inner.emit("level", { source: "input", level }),
      onEnded: () => this.#fail("microphoneMissing"),
    }));
    try {
      await microphone.start();
      this.#openPath();
      this.#changed();
    } catch (error) {
      if (microphone === this.#microphone) this.#fail(problemOf(error));
    }
    return this.isOn;
  }

  /** A sentence that has just been said is still answered. */
  stopListening() {
    if (this.isOn) this.#path?.setTrack(null);
    this.#microphone?.stop();
    this.#microphone = undefined;
    this.#recent = [];
    this.setMuted(false);
  }

  /** Also drops an unfinished sentence, and silences the reply. */
  stop() {
    this.#dropSentence();
    this.stopListening();
    this.clear();
    this.#isSilenced = !this.#options.audioContext;
  }

  setMuted(isMuted) {
    this.isMuted = isMuted;
    this.#microphone?.setMuted(isMuted);
    this.#changed();
  }

  clear() {
    this.#path?.clear();
  }

  play(frame) {
    if (this.#client.speak !== "never" && !this.#isSilenced) this.#path?.play(frame);
  }

  #openPath() {
    const { connection, emit } = this.#inner;
    if (connection.status !== "connected") return;
    const { supportedInputCodecs, outputSampleRateHz: outputRate } = connection.ready.audio ?? {};
    const options = { ...this.#options, outputRate, isOpus: this.#canOpus && supportedInputCodecs?.includes("opus") };
    const events = {
      onChange: () => this.#changed(),
      onLevel: (level) => emit("level", { source: "output", level }),
      onError: (error) => this.#codecFailed(error),
    };
    const { provider } = connection;
    this.#path ??= provider.remoteStream
      ? new MediaPath(provider, options, events)
      : new FramePath(connection.sender(), options, events);
    if (this.isOn) this.#path.setTrack(this.#microphone.track);
  }

  #closePath() {
    this.#path?.close();
    this.#path = undefined;
  }

  #send(samples) {
    this.#path?.sendSamples(samples);
    this.#recent.push(samples);
    if (this.#path) this.#recent = this.#recent.slice(-REPEATED_FRAMES);
    else if (this.#recent.length > MAX_HELD_FRAMES) this.#fail("microphoneCut");
  }

  #statusChanged(status) {
    if (status === "connected") {
      if (this.isOn || this.#options.audioContext) this.#openPath();
      return this.#recent.splice(0).forEach((samples) => this.#path.sendSamples(samples));
    }
    // After a gap in a sentence, the server would hear only its end.
    const goesOn = status === "connecting" && !this.heard;
    this.#closePath();
    this.#spoken = undefined;
    this.heard = "";
    if (!this.isOn || goesOn) this.#changed();
    else if (status === "closed") this.stopListening();
    else this.#fail("microphoneCut");
  }

  #follow(message) {
    const { type, turnId, transcript, component } = message;
    this.#path?.follow(message);
    if (component === "stt.error") return this.stop();
    if (type === "speech_started") {
      this.#spoken = { turnId, isTalking: true };
      this.heard = "…";
      this.#sendContext(turnId);
    } else if (!this.#spoken || turnId !== this.#spoken.turnId) return;
    const isOver = type === "tts_end" || type === "agent_interrupted";
    if (type === "stt_chunk") this.heard = transcript;
    if (type === "speech_ended") this.#spoken.isTalking = false;
    if (type === "turn_complete" || isOver) this.heard = "";
    if (isOver) this.#spoken = undefined;
    if (type !== "tts_chunk") this.#changed();
  }

  async #sendContext(turnId) {
    const { isEditing } = this.#client;
    if (!isEditing && (await this.#inner.sendContext(turnId))) return;
    this.#client.send({ type: "client_interrupt", contextId: turnId });
    this.#inner.emit("problem", { code: isEditing ? "editing" : "noContext" });
  }

  /** The silence that follows would end half a sentence as if it were whole. */
  #dropSentence() {
    if (this.#spoken?.isTalking) this.#client.send({ type: "client_interrupt", contextId: this.#spoken.turnId });
  }

  #codecFailed(error) {
    console.warn("brui: Opus failed, so PCM is used from now on.", error);
    this.#canOpus = false;
    this.#closePath();
    this.#client.send({ type: "codec_capability", downlinkEncoding: "pcm_s16le" });
    this.#openPath();
  }

  #fail(code) {
    this.#dropSentence();
    this.stopListening();
    this.#inner.emit("problem", { code });
  }

  #changed() {
    this.#inner.emit("voice");
    this.#inner.onChange();
  }
}

function problemOf({ name }) {
  if (!isSecureContext) return "microphoneInsecure";
  if (name === "NotAllowedError") return "microphoneRefused";
  return name === "NotFoundError" ? "microphoneMissing" : "microphoneFailed";
}
