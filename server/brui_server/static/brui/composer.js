// The text box, Act and Info, and the microphone's controls.

import { h, iconButton } from "./dom.js";
import { words } from "./words.js";

const QUIETEST_DB = -60;

export class Composer {
  #session;
  #box = h("textarea", { rows: 1, dir: "auto", enterkeyhint: "send", "aria-label": words.message });
  #microphone = iconButton("microphone", words.microphone, () => this.#session.voice.toggle());
  #mute = iconButton("mute", words.mute, () => this.#session.voice.setMuted(!this.#session.voice.isMuted));
  #meter = h("meter", { value: 0, "aria-label": words.level });
  #unacknowledged = "";

  constructor(session) {
    this.#session = session;
    this.mode = session.memory.get("mode") ?? "Act";
    this.#box.placeholder = words[`${this.mode}Hint`];
    this.#box.addEventListener("keydown", (event) => {
      // Enter also ends the composition of a word. Safari reports that only by key code 229.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
      event.preventDefault();
      this.#send();
    });
    const modes = h("div", { class: "modes", role: "radiogroup", "aria-label": words.mode });
    modes.append(this.#choice("Act"), this.#choice("Info"));
    const send = iconButton("send", words.send, () => this.#send());
    const controls = h("div", { class: "controls" }, modes, this.#meter, this.#mute, this.#microphone, send);
    this.element = h("div", { class: "composer" }, this.#box, controls);
  }

  focus() {
    this.#box.focus();
  }

  showVoice(isConnected) {
    const { isOn, isMuted } = this.#session.voice;
    this.#microphone.disabled = !isConnected;
    this.#microphone.ariaPressed = isOn;
    this.#mute.ariaPressed = isMuted;
    this.#mute.hidden = this.#meter.hidden = !isOn;
    if (!isConnected) this.restore();
  }

  showLevel(level) {
    const loudness = 1 - (20 * Math.log10(level)) / QUIETEST_DB;
    this.#meter.value = Math.max(loudness, this.#meter.value * 0.9);
  }

  acknowledge() {
    this.#unacknowledged = "";
  }

  /** Puts back a sentence that never became a turn. Whether to send it again is the user's choice. */
  restore() {
    if (this.#unacknowledged) this.#box.value = `${this.#unacknowledged}\n${this.#box.value}`.trim();
    this.#unacknowledged = "";
  }

  async #send() {
    const text = this.#box.value;
    if (!text.trim()) return;
    this.#box.value = "";
    this.#unacknowledged = text;
    if (!(await this.#session.say(text))) this.restore();
  }

  #choice(mode) {
    const onchange = () => {
      this.mode = mode;
      this.#box.placeholder = words[`${mode}Hint`];
      this.#session.setMode(mode);
    };
    const radio = h("input", { type: "radio", name: "mode", checked: mode === this.mode, onchange });
    return h("label", {}, radio, words[mode]);
  }
}
