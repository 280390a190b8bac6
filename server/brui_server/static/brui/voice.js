// Voice on the socket: the microphone going out, and the replies coming in.

import { Playback } from "./playback.js";
import { openMicrophone, problemOf } from "./microphone.js";

export class Voice {
  outputRate = 16000;
  isMuted = false;
  #connection;
  #memory;
  #events;
  #switch;
  #microphone;

  constructor(connection, memory, events) {
    this.#connection = connection;
    this.#memory = memory;
    this.#events = events;
    this.playback = new Playback(events.onChange, (turnId, playedOutMs, complete) =>
      connection.send({ type: "playout_progress", contextId: turnId, playedOutMs, complete }),
    );
  }

  get isOn() {
    return Boolean(this.#microphone);
  }

  get isQuiet() {
    return Boolean(this.#memory.get("quiet"));
  }

  toggle() {
    return this.#switch ? this.#stopListening() : this.#listen();
  }

  stop() {
    this.#events.onCut();
    this.#stopListening();
    this.playback.close();
  }

  setMuted(isMuted) {
    this.isMuted = isMuted;
    this.#microphone?.setMuted(isMuted);
    this.#events.onChange();
  }

  setQuiet(isQuiet) {
    this.#memory.set("quiet", isQuiet ? "yes" : "");
    if (isQuiet) this.playback.clear();
    this.#events.onChange();
  }

  play(frame) {
    if (!this.isQuiet) this.playback.play(unpack(frame));
  }

  async #listen() {
    const { signal } = (this.#switch = new AbortController());
    this.#events.onProblem("");
    // Browsers allow sound only after a click, and this is one.
    this.playback.unlock(this.outputRate);
    try {
      this.#microphone = await openMicrophone(signal, {
        onFrame: (samples, rate, level) => {
          this.#connection.send(pack(samples, rate));
          this.#events.onLevel(level);
        },
        onLost: () => this.#fail(new DOMException("", "NotFoundError")),
      });
      this.#events.onChange();
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  #fail(error) {
    this.#events.onCut();
    this.#stopListening();
    this.#events.onProblem(problemOf(error));
  }

  #stopListening() {
    this.#switch?.abort();
    // A second of silence lets the server finish a sentence that has only just been said.
    const rate = this.#microphone?.rate;
    if (rate) this.#connection.send(pack(new Int16Array(rate), rate));
    this.#switch = this.#microphone = undefined;
    this.setMuted(false);
  }
}

// Audio frames: "SYRXA1\n", the header's length, a JSON header, then 16-bit samples.
const MAGIC = new TextEncoder().encode("SYRXA1\n");
const HEADER_AT = MAGIC.length + 4;

function pack(samples, sampleRateHz) {
  const header = new TextEncoder().encode(JSON.stringify({ type: "audio", sampleRateHz }));
  const frame = new Uint8Array(HEADER_AT + header.length + samples.byteLength);
  frame.set(MAGIC);
  new DataView(frame.buffer).setUint32(MAGIC.length, header.length, true);
  frame.set(header, HEADER_AT);
  frame.set(new Uint8Array(samples.buffer), HEADER_AT + header.length);
  return frame;
}

function unpack(frame) {
  const samplesAt = HEADER_AT + new DataView(frame).getUint32(MAGIC.length, true);
  const header = JSON.parse(new TextDecoder().decode(frame.slice(HEADER_AT, samplesAt)));
  return { turnId: header.contextId, rate: header.sampleRateHz, samples: new Int16Array(frame.slice(samplesAt)) };
}
