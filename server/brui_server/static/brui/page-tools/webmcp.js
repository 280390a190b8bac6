// The tools that the page has given to `document.modelContext`.

export async function webMcpTools() {
  const context = document.modelContext;
  const tools = (await context?.getTools?.()) ?? [];
  // The browser lists declared forms too, but with their passwords. forms.js reads those.
  const forms = new Set([...document.querySelectorAll("form[toolname]")].map((form) => form.getAttribute("toolname")));
  const takesText = takesJsonText(context, tools);
  return tools
    .filter((tool) => !forms.has(tool.name) && (tool.origin ?? location.origin) === location.origin)
    .map((tool) => ({
      // One by one, since newer browsers keep these on the prototype.
      name: tool.name,
      title: tool.title || undefined,
      description: tool.description ?? "",
      inputSchema: parsed(tool.inputSchema) || undefined,
      annotations: { readOnlyHint: tool.annotations?.readOnlyHint === true },
      execute: async (input) => parsed(await context.executeTool(tool, takesText ? JSON.stringify(input) : input)),
    }));
}

/** Settled before the call: a second try in the other form could run an action twice. */
function takesJsonText(context, tools) {
  const isOlder = tools.some(({ inputSchema }) => typeof inputSchema === "string");
  return isOlder || context?.__isWebMCPPolyfill || /Chrome\/154\./.test(navigator.userAgent);
}

function parsed(value) {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}
