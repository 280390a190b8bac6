// The AudioWorklet: turns the microphone into 16-bit frames, each with its level.

const FRAME_S = 0.02;

class Capture extends AudioWorkletProcessor {
  #step;
  #input;
  #filled = 0;

  constructor({ processorOptions: { step } }) {
    super();
    this.#step = step;
    this.#input = new Float32Array(Math.round((FRAME_S * sampleRate) / step) * step);
  }

  process([[channel = []]]) {
    for (const sample of channel) {
      this.#input[this.#filled++] = sample;
      if (this.#filled === this.#input.length) this.#flush();
    }
    return true;
  }

  #flush() {
    const samples = new Int16Array(this.#filled / this.#step);
    let energy = 0;
    for (let index = 0; index < samples.length; index++) {
      let mean = 0;
      for (let offset = 0; offset < this.#step; offset++) mean += this.#input[index * this.#step + offset] / this.#step;
      samples[index] = Math.max(-1, Math.min(1, mean)) * 0x7fff;
      energy += mean * mean;
    }
    this.#filled = 0;
    this.port.postMessage({ samples, level: Math.sqrt(energy / samples.length) });
  }
}

registerProcessor("brui-capture", Capture);
