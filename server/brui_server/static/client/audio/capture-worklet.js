// The AudioWorklet: cuts the microphone into frames at the wanted rate.

const FRAMES_PER_S = 50;

class Capture extends AudioWorkletProcessor {
  #span;
  #frame;
  #filled = 0;
  #covered = 0;
  #sum = 0;

  constructor({ processorOptions: { rate } }) {
    super();
    this.#span = sampleRate / rate;
    this.#frame = new Float32Array(Math.round(rate / FRAMES_PER_S));
  }

  /** Each new sample is the mean of the input that it spans, which also damps what the lower rate cannot hold. */
  process([[channel = []]]) {
    for (const sample of channel) {
      let left = 1;
      while (this.#covered + left >= this.#span) {
        const share = this.#span - this.#covered;
        this.#add((this.#sum + sample * share) / this.#span);
        left -= share;
        this.#covered = this.#sum = 0;
      }
      this.#covered += left;
      this.#sum += sample * left;
    }
    return true;
  }

  #add(sample) {
    this.#frame[this.#filled++] = sample;
    if (this.#filled < this.#frame.length) return;
    this.port.postMessage(this.#frame);
    this.#filled = 0;
  }
}

registerProcessor("brui-capture", Capture);
