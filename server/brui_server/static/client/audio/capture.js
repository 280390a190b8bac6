// The microphone, as mono 16-bit frames of 20 ms.

import { floatToPcm16, rms } from "./samples.js";

const LEVEL_DECAY = 0.8;

export class MicCapture {
  level = 0;
  track;
  #options;
  #running;
  #isMuted = false;

  constructor(options = {}) {
    this.#options = options;
    this.sampleRate = options.sampleRate ?? 16000;
  }

  /** Rejects with the browser's own error, or with an AbortError if it was stopped meanwhile. */
  async start() {
    this.stop();
    const running = (this.#running = new AbortController());
    try {
      await this.#open(running.signal);
    } catch (error) {
      const cause = running.signal.aborted ? running.signal.reason : error;
      running.abort();
      throw cause;
    }
  }

  stop() {
    this.#running?.abort();
    this.track = undefined;
    this.level = 0;
  }

  setMuted(isMuted) {
    this.#isMuted = isMuted;
    if (this.track) this.track.enabled = !isMuted;
  }

  async #open(signal) {
    const context = new AudioContext();
    signal.addEventListener("abort", () => context.close());
    const stream = await navigator.mediaDevices.getUserMedia({
      audio: { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true },
    });
    const [track] = stream.getAudioTracks();
    // The user may have switched it off again while the browser asked for permission.
    if (signal.aborted) track.stop();
    signal.throwIfAborted();
    signal.addEventListener("abort", () => track.stop());
    track.onended = () => this.#options.onEnded?.();

    await context.audioWorklet.addModule(new URL("./capture-worklet.js", import.meta.url));
    signal.throwIfAborted();
    const worklet = new AudioWorkletNode(context, "brui-capture", {
      channelCount: 1,
      channelCountMode: "explicit",
      processorOptions: { rate: this.sampleRate },
    });
    worklet.port.onmessage = ({ data }) => signal.aborted || this.#take(data);
    // Its output is silent, but some browsers only run a node that leads to the speaker.
    context.createMediaStreamSource(stream).connect(worklet).connect(context.destination);
    // A page that is capturing may start sound without a click.
    context.resume().catch(() => {});
    this.track = track;
    this.setMuted(this.#isMuted);
  }

  #take(samples) {
    this.level = Math.max(rms(samples), this.level * LEVEL_DECAY);
    this.#options.onLevel?.(this.level);
    this.#options.onFrame?.(floatToPcm16(samples));
  }
}
