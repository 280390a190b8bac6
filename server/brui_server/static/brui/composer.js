// The text box, Act and Info, and the microphone's controls.

import { h, iconButton } from "./dom.js";
import { words } from "./words.js";

const QUIETEST_DB = -60;

export class Composer {
  #client;
  // A script's huge text would freeze the box. What was typed always comes back.
  #longest = 100_000;
  #box = h("textarea", { dir: "auto", enterkeyhint: "send", autocomplete: "off", "aria-label": words.message });
  #microphone = iconButton("microphone", words.microphone, async () => (await this.#client.loadVoice()).toggle());
  #mute = iconButton("mute", words.mute, () => this.#client.voice.setMuted(!this.#client.voice.isMuted));
  #meter = h("meter", { value: 0, "aria-label": words.level });

  constructor(client) {
    this.#client = client;
    this.#box.placeholder = words[`${client.mode}Hint`];
    this.#box.oninput = () => this.#keep();
    this.#box.onkeydown = (event) => {
      // Enter also ends the composition of a word. Safari reports that only by key code 229.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
      event.preventDefault();
      this.#send();
    };
    const modes = h("div", { class: "modes", role: "radiogroup", "aria-label": words.mode });
    modes.append(this.#choice("Act"), this.#choice("Info"));
    const send = iconButton("send", words.send, () => this.#send());
    const controls = h("div", { class: "controls" }, modes, this.#meter, this.#mute, this.#microphone, send);
    this.element = h("div", { class: "composer" }, this.#box, controls);
    this.#write(client.draft);
    this.#showVoice();
  }

  focus() {
    this.#box.focus();
  }

  take({ type, text, isKnown, source, level }) {
    if (type === "unsent" && text.length <= this.#longest) this.#write(text, this.#box.value);
    if (type === "user") this.#write(...(isKnown ? [this.#client.draft, this.#box.value] : []));
    if (type === "voice" || type === "status") this.#showVoice();
    if (source === "input") this.#meter.value = Math.max(0, 1 - (20 * Math.log10(level)) / QUIETEST_DB);
  }

  #showVoice() {
    const { isOn = false, isMuted = false } = this.#client.voice ?? {};
    this.#microphone.disabled = !isOn && this.#client.status !== "connected";
    this.#microphone.ariaPressed = isOn;
    this.#mute.ariaPressed = isMuted;
    this.#mute.hidden = this.#meter.hidden = !isOn;
  }

  #write(...lines) {
    this.#box.value = lines.filter(Boolean).join("\n");
    this.#keep();
  }

  #keep() {
    const text = (this.#client.draft = this.#box.value);
    // Only a browser without field-sizing goes by this.
    this.#box.rows = text.slice(0, 300).match(/.{1,40}|^$/gm).length;
  }

  #send() {
    const text = this.#box.value;
    if (!text.trim()) return;
    this.#longest = Math.max(this.#longest, text.length);
    this.#write();
    this.#client.sendText(text);
  }

  #choice(mode) {
    const onchange = () => {
      this.#client.mode = mode;
      this.#box.placeholder = words[`${mode}Hint`];
    };
    const radio = h("input", { type: "radio", name: "mode", checked: mode === this.#client.mode, onchange });
    return h("label", {}, radio, words[mode]);
  }
}
