// The two ways that sound travels: as frames among the messages, or as WebRTC media. Each lasts for one connection.

import { pack, unpack } from "./audio/envelope.js";
import { createStreamLevelMeter } from "./audio/level.js";
import { OPUS_RATE, opusDecoder, opusEncoder } from "./audio/opus.js";
import { AudioPlayback } from "./audio/playback.js";

/** It loses nothing of speech, and Opus takes it as it is. */
export const CAPTURE_RATE = 24000;
const REPORT_MS = 100;

export class FramePath {
  #send;
  #events;
  #playback;
  #encoder;
  #reply = {};

  /** `events` has `onChange()`, `onLevel(level)` and `onError(error)`. */
  constructor(send, { isOpus, outputRate, audioContext, jitterBuffer }, events) {
    this.#send = send;
    this.#events = events;
    this.#playback = new AudioPlayback({
      audioContext,
      sampleRate: isOpus ? OPUS_RATE : outputRate,
      targetBufferMs: jitterBuffer?.targetBufferMs,
      onPlayed: (ms) => this.#report(ms),
      onLevel: events.onLevel,
      onDrained: events.onChange,
    });
    if (!isOpus) return;
    const onPacket = (packet) => send(pack({ encoding: "opus", sampleRateHz: OPUS_RATE }, packet));
    this.#encoder = opusEncoder(CAPTURE_RATE, onPacket, events.onError);
    send({ type: "codec_capability", downlinkEncoding: "opus" });
  }

  get isPlaying() {
    return this.#playback.isPlaying;
  }

  setTrack(track) {
    this.#playback.resume();
    // A second of silence lets the server finish a sentence that has only just been said.
    if (!track) this.sendSamples(new Int16Array(CAPTURE_RATE));
  }

  sendSamples(samples) {
    if (this.#encoder) this.#encoder.encode(samples);
    else this.#send(pack({ sampleRateHz: CAPTURE_RATE }, samples.buffer));
  }

  play(frame) {
    const { contextId: turnId, encoding, sampleRateHz, payload } = unpack(frame);
    if (turnId !== this.#reply.turnId) {
      this.clear();
      this.#reply = { turnId, playedMs: 0, reportedMs: -Infinity };
    }
    if (this.#reply.isCleared) return;
    if (encoding !== "opus") return this.#enqueue(new Int16Array(payload), sampleRateHz);
    this.#reply.decoder ??= opusDecoder((samples, rate) => this.#enqueue(samples, rate), this.#events.onError);
    this.#reply.decoder.decode(payload);
  }

  follow({ type, turnId }) {
    if (type === "audio_clear" && (turnId ?? this.#reply.turnId) === this.#reply.turnId) this.clear();
  }

  clear() {
    this.#reply.decoder?.close();
    this.#reply.isCleared = true;
    this.#playback.clear();
    this.#events.onChange();
  }

  close() {
    this.#reply.decoder?.close();
    this.#encoder?.close();
    this.#playback.close();
  }

  #enqueue(samples, rate) {
    const wasPlaying = this.isPlaying;
    this.#playback.enqueue(samples, rate);
    if (!wasPlaying) this.#events.onChange();
  }

  #report(ms) {
    const reply = this.#reply;
    reply.playedMs += ms;
    if (this.isPlaying && reply.playedMs - reply.reportedMs < REPORT_MS) return;
    reply.reportedMs = reply.playedMs;
    const playedOutMs = Math.round(reply.playedMs);
    this.#send({ type: "playout_progress", contextId: reply.turnId, playedOutMs, complete: !this.isPlaying });
  }
}

export class MediaPath {
  isPlaying = false;
  #provider;
  #events;
  #meter;
  #speaker = new Audio();
  #turnId;

  constructor(provider, { audioContext }, events) {
    this.#provider = provider;
    this.#events = events;
    this.#speaker.autoplay = true;
    this.#speaker.srcObject = provider.remoteStream;
    this.#meter = createStreamLevelMeter(provider.remoteStream, { audioContext, onLevel: events.onLevel });
  }

  setTrack(track) {
    this.#speaker.play().catch(() => {});
    this.#provider.setMicrophone(track);
  }

  sendSamples() {}

  play() {}

  /** The stream never pauses, so only the messages tell when a reply is in it. */
  follow({ type, turnId, byteLength }) {
    if (type === "tts_chunk" && byteLength && turnId !== this.#turnId) {
      this.#turnId = turnId;
      this.#speaker.muted = false;
      this.#setPlaying(true);
    } else if (turnId === this.#turnId && (type === "tts_end" || type === "audio_clear")) this.#setPlaying(false);
  }

  clear() {
    this.#speaker.muted = true;
    this.#setPlaying(false);
  }

  close() {
    this.#meter.stop();
    this.#speaker.srcObject = null;
  }

  #setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    this.#events.onChange();
  }
}
