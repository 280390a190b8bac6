// Plays pieces of audio back to back, a little behind their arrival, so that jitter leaves no gaps.

import { pcm16ToFloat, rms } from "./samples.js";

const MIN_LEAD_S = 0.01;

export class AudioPlayback {
  #options;
  #context;
  #volume;
  /** Each source with its level, oldest first. */
  #queued = new Map();
  #endsAt = 0;

  /** At the pieces' own rate, their edges meet exactly, and the browser resamples the whole. */
  constructor(options = {}) {
    this.#options = { ...options, sampleRate: options.sampleRate ?? 16000 };
    this.#context = options.audioContext ?? new AudioContext({ sampleRate: this.#options.sampleRate });
    this.#volume = new GainNode(this.#context);
    this.#volume.connect(this.#context.destination);
  }

  get isPlaying() {
    return this.#queued.size > 0;
  }

  get level() {
    return (this.#queued.values().next().value ?? 0) * this.#volume.gain.value;
  }

  /** Browsers allow sound only after a click, or while the microphone is on. */
  resume() {
    this.#context.resume().catch(() => {});
  }

  setMuted(isMuted) {
    this.#volume.gain.value = isMuted ? 0 : 1;
  }

  enqueue(samples, sampleRate = this.#options.sampleRate) {
    if (!samples.length) return;
    const context = this.#context;
    const buffer = context.createBuffer(1, samples.length, sampleRate);
    buffer.copyToChannel(samples instanceof Int16Array ? pcm16ToFloat(samples) : samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.onended = () => this.#ended(source);
    if (!this.isPlaying || this.#endsAt < context.currentTime + MIN_LEAD_S) {
      this.#endsAt = context.currentTime + (this.#options.targetBufferMs ?? 80) / 1000;
    }
    source.connect(this.#volume);
    source.start(this.#endsAt);
    this.#endsAt += buffer.duration;
    this.#queued.set(source, rms(samples));
  }

  clear() {
    for (const source of this.#queued.keys()) {
      source.onended = null;
      source.stop();
    }
    this.#queued.clear();
    this.#options.onLevel?.(0);
  }

  close() {
    this.clear();
    this.#volume.disconnect();
    if (!this.#options.audioContext) this.#context.close();
  }

  #ended(source) {
    const { onPlayed, onLevel, onDrained } = this.#options;
    this.#queued.delete(source);
    onPlayed?.(source.buffer.duration * 1000);
    onLevel?.(this.level);
    if (!this.isPlaying) onDrained?.();
  }
}
