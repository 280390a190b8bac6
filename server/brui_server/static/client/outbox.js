// Sentences, answers and undos, from the moment they are given until the server has made a turn of them.

export class Outbox {
  /** Each has its `message`, and a `state`: "waiting", "preparing" or "sent". */
  entries = [];
  #owner;

  constructor(owner) {
    this.#owner = owner;
  }

  get inFlight() {
    return this.entries.find(({ state }) => state !== "waiting");
  }

  add(message) {
    const { promise, resolve } = Promise.withResolvers();
    // What is said while a turn runs cannot be meant for a question that the turn may end with.
    const { isRunning, last } = this.#owner.turns();
    const isBehind = isRunning || this.inFlight || (this.entries.length && !last?.question);
    const isEarly = Boolean(isBehind) && message.type !== "brui_answer";
    if (message.type === "text") Object.assign(message, { turnId: newTurnId(), early: message.early || isEarly });
    this.entries.push({ message, isEarly, state: "waiting", resolve });
    this.#changed();
    return promise;
  }

  /** Sends the next entry, if its time has come. */
  async advance() {
    const { isReady, turns, prepare, send } = this.#owner;
    if (this.inFlight || !isReady() || turns().isRunning) return;
    // A sentence would decline the open question, so one that came before it waits for the answer.
    const entry = this.entries.find(({ isEarly }) => !(isEarly && turns().last?.question));
    if (!entry) return;
    entry.state = "preparing";
    const isPrepared = await prepare();
    if (!this.entries.includes(entry)) return;
    if (!isPrepared) return this.giveBack([entry], "noContext");
    try {
      entry.state = isReady() && !turns().isRunning && send(entry.message) ? "sent" : "waiting";
    } catch {
      return this.giveBack([entry], "tooLong");
    }
    if (entry.state === "sent") entry.resolve(true);
    this.#owner.onChange();
  }

  remove(entries) {
    this.entries = this.entries.filter((entry) => !entries.includes(entry));
    for (const entry of entries) entry.resolve?.(false);
    this.#changed();
  }

  /** Whether to send them again is the user's choice. */
  giveBack(entries, code) {
    if (!entries.length) return;
    this.remove(entries);
    this.#owner.onUnsent(
      entries.flatMap(({ message }) => message.text ?? []),
      code,
    );
  }

  giveBackUnsent(code) {
    this.giveBack(
      this.entries.filter(({ state }) => state !== "sent"),
      code,
    );
  }

  /** The server has taken the entry that was sent. */
  acknowledge() {
    if (this.inFlight?.state === "sent") this.remove([this.inFlight]);
  }

  /** On a new connection, the server's turns tell what became of the entry that was sent. */
  settle(recalled, isResumed) {
    const turns = this.#owner.turns();
    const unsent = [...recalled, ...this.entries.filter(({ state }) => state === "sent")].filter(
      ({ message, state }) => {
        const { turnId: id, text } = message;
        if (!text || turns.byId.has(id)) return false;
        if (isResumed || state !== "sent") return true;
        turns.put({ id, kind: "typed", text, reply: "", status: "lost", steps: [], undoable: false, isOver: true });
      },
    );
    this.giveBack(unsent, "notSent");
    this.acknowledge();
  }

  #changed() {
    this.#owner.onChange();
    // Not at once: the messages that have just come may not all be taken in yet.
    queueMicrotask(() => this.advance());
  }
}

function newTurnId() {
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16));
  return `turn-${digits.join("")}`;
}
