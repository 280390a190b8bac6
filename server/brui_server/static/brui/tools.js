// The page's handlers for actions of `type: client`.

// Unlike instanceof, this works across frames.
const kindOf = (value) => Object.prototype.toString.call(value);
// A failed fetch may have arrived.
const LOST_ANSWER = /^((Timeout|Abort|Network)Error|TypeError: (Failed to fetch|Load failed|network))/i;

export class ClientTools {
  #entries = new Map();
  onChange = () => {};

  get names() {
    return [...this.#entries.keys()];
  }

  register(name, handler) {
    if (!name || typeof name !== "string" || typeof handler !== "function") {
      throw new TypeError("registerClientTool takes an action's name and a function.");
    }
    if (this.#entries.has(name)) {
      throw new Error(`A handler for "${name}" is already registered. Call its remover first.`);
    }
    const entry = { handler };
    this.#entries.set(name, entry);
    this.onChange();
    return () => {
      if (this.#entries.get(name) !== entry) return;
      this.#entries.delete(name);
      this.onChange();
    };
  }

  async serve(call, answer) {
    const message = { type: "brui_tool_result", callId: call.callId };
    let result;
    try {
      const { handler } = this.#entries.get(call.name);
      result = await handler(call.arguments, { result: call.result });
      if (/Generator/.test(kindOf(result))) result = await Array.fromAsync(result);
      // As JSON, an Error would read as no error.
      for (const failure of [result, result?.error]) if (/Error|Exception/.test(kindOf(failure))) throw failure;
    } catch (error) {
      console.warn(`brui: the handler for "${call.name}" failed.`, error);
      return answer({ ...message, outcome: LOST_ANSWER.test(`${error?.name}: ${error?.message}`) ? "unknown" : "failed" });
    }
    try {
      answer({ ...message, outcome: "done", result });
    } catch (error) {
      console.warn(`brui: the result of "${call.name}" cannot be sent.`, error);
      // The handler has run. Only a result that reports a failure leaves the outcome in doubt.
      answer({ ...message, outcome: result.error || result.success === false ? "unknown" : "done" });
    }
  }
}
