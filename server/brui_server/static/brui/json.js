// JSON in which a whole number beyond 2^53, such as an id, stays exact: it is a BigInt.

export function parse(text) {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (key, value, context) =>
    /^-?\d+$/.test(context?.source) && !Number.isSafeInteger(value) ? BigInt(context.source) : value,
  );
}

export function stringify(data) {
  return JSON.stringify(data, (key, value) =>
    // The server refuses half of an emoji, which cutting a string can leave.
    typeof value === "bigint" ? JSON.rawJSON(String(value)) : (value?.toWellFormed?.() ?? value),
  );
}
