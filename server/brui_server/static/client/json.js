const MAX_MESSAGE_BYTES = 2 * 2 ** 20;

/** A long id stays exact. */
export function parse(json) {
  return JSON.parse(json, (key, value, context) =>
    /^-?\d+$/.test(context?.source) && !Number.isSafeInteger(value) ? BigInt(context.source) : value,
  );
}

export function stringify(value) {
  // The server refuses half of an emoji, which cutting a string can leave.
  return JSON.stringify(value, (key, each) =>
    typeof each === "bigint" ? JSON.rawJSON(each) : (each?.toWellFormed?.() ?? each),
  );
}

export function encode(message) {
  const json = stringify(message);
  // The server would close the socket, and with it lose track of any running handler.
  if (new TextEncoder().encode(json).length > MAX_MESSAGE_BYTES) throw new RangeError("It is larger than 2 MiB.");
  return json;
}
