// The page's handlers for client actions, and the tools that it brings itself.

// Unlike instanceof, this works across frames.
const kindOf = (value) => Object.prototype.toString.call(value);
// A failed fetch may have arrived.
const LOST_ANSWER = /^((Timeout|Abort|Network)Error|TypeError: (Failed to fetch|Load failed|network))/i;

export const createClientToolRegistry = () => new ClientToolRegistry();

class ClientToolRegistry {
  #entries = new Map();
  #found = new Map();
  onChange;

  get names() {
    return [...this.#all.keys()];
  }

  get definitions() {
    return [...this.#all.values()].flatMap(({ definition }) => definition ?? []);
  }

  get #all() {
    return new Map([...this.#found, ...this.#entries]);
  }

  get(name) {
    return this.#all.get(name)?.handler;
  }

  register(name, handler) {
    return this.#add([entry(name, handler)]);
  }

  registerTool(tool) {
    return this.#add(entriesOf(tool));
  }

  /** Replaces the tools that are looked for anew at each turn. */
  setFound(tools) {
    this.#found = new Map(tools.flatMap(entriesOf));
  }

  snapshot() {
    const copy = new ClientToolRegistry();
    copy.#entries = this.#all;
    return copy;
  }

  #add(entries) {
    const [taken] = entries.find(([name]) => this.#entries.has(name)) ?? [];
    if (taken) throw new Error(`"${taken}" is already registered. Call its remover first.`);
    for (const each of entries) this.#entries.set(...each);
    this.onChange?.();
    return () => {
      for (const [name, own] of entries) if (this.#entries.get(name) === own) this.#entries.delete(name);
      this.onChange?.();
    };
  }
}

function entry(name, handler, definition) {
  if (!name || typeof name !== "string" || typeof handler !== "function") {
    throw new TypeError("A tool needs a name and a function.");
  }
  return [name, { handler, definition }];
}

function entriesOf(tool) {
  const { name, title, description = "", inputSchema, annotations, message, execute } = tool;
  const undo = tool.undo && `${name}.undo`;
  const parameters = inputSchema ?? { type: "object", properties: {} };
  const readOnly = annotations?.readOnlyHint === true;
  const definition = { name, label: title || undefined, description, parameters, readOnly, message, undo };
  const own = entry(name, execute?.bind?.(tool), definition);
  return undo ? [own, entry(undo, tool.undo.bind(tool))] : [own];
}

/** Runs a `brui_tool_call`, and gives `answer` the outcome. */
export async function serve(handler, call, answer) {
  let result;
  try {
    result = await handler(call.arguments, { result: call.result, signal: new AbortController().signal });
    if (/Generator/.test(kindOf(result))) result = await Array.fromAsync(result);
    // As JSON, an Error would read as no error.
    for (const failure of [result, result?.error]) if (/Error|Exception/.test(kindOf(failure))) throw failure;
  } catch (error) {
    console.warn(`brui: the handler for "${call.name}" failed.`, error);
    return answer(LOST_ANSWER.test(`${error?.name}: ${error?.message}`) ? "unknown" : "failed");
  }
  try {
    answer("done", result);
  } catch (error) {
    console.warn(`brui: the result of "${call.name}" cannot be sent.`, error);
    // The handler has run. Only a result that reports a failure leaves the outcome in doubt.
    answer(result.error || result.isError || result.success === false ? "unknown" : "done");
  }
}
