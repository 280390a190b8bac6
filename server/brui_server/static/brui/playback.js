// Plays frames back to back, a little behind their arrival, so that jitter leaves no gaps.

const JITTER_BUFFER_S = 0.08;
const MIN_LEAD_S = 0.01;

export class Playback {
  #context;
  #queued = new Set();
  #endsAt = 0;
  #turnId;
  #playedMs = 0;
  #onChange;
  #onProgress;

  constructor(onChange, onProgress) {
    this.#onChange = onChange;
    this.#onProgress = onProgress;
  }

  get isPlaying() {
    return this.#queued.size > 0;
  }

  /** At the frames' own rate, their edges meet exactly, and the browser resamples the whole. */
  unlock(sampleRate) {
    this.#context ??= new AudioContext({ sampleRate });
    this.#context.resume();
  }

  /** Silent until the next `unlock`. */
  close() {
    this.clear();
    this.#context?.close();
    this.#context = undefined;
    this.#endsAt = 0;
  }

  play({ turnId, rate, samples }) {
    const context = this.#context;
    if (!context || !samples.length) return;
    if (turnId !== this.#turnId) {
      this.clear();
      this.#turnId = turnId;
      this.#playedMs = 0;
    }
    const buffer = context.createBuffer(1, samples.length, rate);
    buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 0x8000));
    const source = new AudioBufferSourceNode(context, { buffer });
    source.onended = () => {
      this.#queued.delete(source);
      this.#playedMs += buffer.duration * 1000;
      this.#onProgress(turnId, Math.round(this.#playedMs), !this.isPlaying);
      if (!this.isPlaying) this.#onChange();
    };
    if (this.#endsAt < context.currentTime + MIN_LEAD_S) this.#endsAt = context.currentTime + JITTER_BUFFER_S;
    source.connect(context.destination);
    source.start(this.#endsAt);
    this.#endsAt += buffer.duration;
    if (this.#queued.add(source).size === 1) this.#onChange();
  }

  clear(turnId = this.#turnId) {
    if (turnId !== this.#turnId || !this.isPlaying) return;
    for (const source of this.#queued) {
      source.onended = null;
      source.stop();
    }
    this.#queued.clear();
    this.#endsAt = 0;
    this.#onChange();
  }
}
