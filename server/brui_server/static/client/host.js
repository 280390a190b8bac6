// What the page that hosts a client gives to each turn: its state, its tools, and the user's choices.

import { createClientToolRegistry, serve } from "./tools.js";

const CONTEXT_MS = 5000;

export class Host {
  #client;
  #options;
  #connection;
  #emit;
  #served;

  constructor(client, options, connection, emit) {
    this.#client = client;
    this.#options = options;
    this.#connection = connection;
    this.#emit = emit;
    this.registry = options.clientTools ?? createClientToolRegistry();
    this.registry.onChange = () => this.sendOptions();
  }

  /** For a new connection, by its provider's flags. */
  chooseTools() {
    const { clientTools, dynamicClientTools } = this.#client.features;
    if (dynamicClientTools) return (this.#served = this.registry);
    return (this.#served = clientTools ? this.registry.snapshot() : createClientToolRegistry());
  }

  call({ callId, name, ...call }) {
    const send = this.#connection.sender();
    const policy = this.#connection.clientToolPolicy?.[name];
    const answer = (outcome, result) => send({ ...policy, type: "brui_tool_result", callId, outcome, result });
    const handler = this.#served.get(name);
    if (handler) return serve(handler, { name, ...call }, answer);
    this.#emit("unhandled", { call: { callId, name, arguments: call.arguments } });
    answer("failed");
  }

  /** Reads the page for a turn that is about to begin. A spoken one has its id already. */
  async sendContext(turnId) {
    const { context, findTools } = this.#options;
    let timer;
    try {
      const [state, tools] = await Promise.race([
        Promise.all([typeof context === "function" ? context() : context, findTools?.()]),
        new Promise((_, reject) => (timer = setTimeout(reject, CONTEXT_MS, new Error("It took over 5 s.")))),
      ]);
      this.registry.setFound(tools ?? []);
      this.sendOptions({ context: state ?? null, turnId });
      return true;
    } catch (error) {
      console.warn("brui: the context cannot be sent.", error);
      return false;
    } finally {
      clearTimeout(timer);
    }
  }

  sendOptions(more) {
    const { status, ready } = this.#connection;
    if (status !== "connected") return;
    const { names, definitions } = this.#served;
    if (definitions.length && !ready.pageTools) console.warn("brui: the page's tools need `pageTools: true`.");
    this.#connection.send({
      type: "brui_options",
      mode: this.#client.mode,
      speak: this.#client.speak,
      clientTools: names,
      tools: ready.pageTools ? definitions : undefined,
      locale: this.#options.locale ?? globalThis.navigator?.language,
      timeZone: this.#options.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
      contextPerTurn: true,
      ...more,
    });
  }
}
