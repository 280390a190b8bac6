// What a tab keeps across a reload, and how it learns of a sign-out in another tab.

const OF_THE_USER = ["user", "session", "draft", "unsent"];

export class Memory {
  #name;
  #values = new Map();

  /** Without a name, nothing is stored. */
  constructor(name) {
    this.#name = name;
  }

  get(key) {
    return this.#values.has(key) ? this.#values.get(key) : this.#use("sessionStorage", "getItem", key);
  }

  set(key, value) {
    this.#values.set(key, value);
    this.#use("sessionStorage", value ? "setItem" : "removeItem", key, value);
  }

  forgetUser() {
    for (const key of OF_THE_USER) this.set(key, "");
  }

  announceSignOut() {
    this.#use("localStorage", "setItem", "signOut", Math.random());
    this.takeSignOut();
  }

  /** Whether one was announced since this tab last looked, which may have been before it slept. */
  takeSignOut() {
    const [seen, latest] = [this.get("signOut"), this.#use("localStorage", "getItem", "signOut")];
    this.set("signOut", latest);
    return Boolean(latest) && latest !== seen;
  }

  #use(storage, method, key, value) {
    // Storage throws where it is full or forbidden. Values then last until the reload.
    try {
      return this.#name && globalThis[storage][method](`${this.#name}/${key}`, value);
    } catch {}
  }
}
