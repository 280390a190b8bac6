// Reads a JSON Schema as far as a form needs it. No DOM.

const MAX_DEPTH = 20;

/** One plain schema for `value`: references followed, parts joined, and of a union the branch that the value is in. */
export function flatten(schema, root, value, depth = 0) {
  if (!(schema instanceof Object) || depth > MAX_DEPTH) return { type: typeOf(value) };
  const { $ref, allOf = [], anyOf, oneOf, ...own } = schema;
  const inner = (each) => flatten(each, root, value, depth + 1);
  const parts = [...($ref ? [target($ref, root)] : []), ...allOf].map(inner);
  if (anyOf ?? oneOf) parts.push(pick((anyOf ?? oneOf).map(inner), value));
  const flat = [...parts, own].reduce(join, {});
  if ("const" in own || own.enum) flat.choices ??= (own.enum ?? [own.const]).map((each) => ({ value: each }));
  const types = [flat.type ?? []].flat();
  if (types.includes("null") || flat.choices?.some((choice) => choice.value === null)) flat.nullable = true;
  flat.type = types.find((type) => fits(type, value)) ?? types.find((type) => type !== "null") ?? types[0];
  if (!depth) flat.type ??= flat.properties ? "object" : typeOf(value ?? flat.default);
  return flat;
}

function target($ref, root) {
  const [file, pointer = ""] = $ref.split("#");
  const names = pointer
    .split("/")
    .slice(1)
    .map((name) => decodeURIComponent(name).replaceAll("~1", "/").replaceAll("~0", "~"));
  return file || /^[^/]/.test(pointer) ? undefined : names.reduce((schema, name) => schema?.[name], root);
}

function join(joined, part) {
  const properties = (joined.properties ?? part.properties) && { ...joined.properties, ...part.properties };
  const required = [joined.required, part.required].filter(Array.isArray).flat();
  return { ...joined, ...part, type: part.type ?? joined.type, properties, required };
}

function pick(branches, value) {
  const real = branches.filter(({ type }) => type !== "null");
  const nullable = real.length < branches.length || real.some((branch) => branch.nullable);
  if (real.length && real.every(({ choices }) => choices)) {
    const labelled = (branch) => ("const" in branch ? { value: branch.const, title: branch.title } : branch.choices);
    return { choices: real.flatMap(labelled), nullable };
  }
  const holdsValue = ({ type, choices, required, properties = {} }) =>
    choices
      ? choices.some((choice) => choice.value === value)
      : fits(type, value) &&
        required?.every((name) => value?.[name] !== undefined) &&
        Object.entries(properties).every(([name, each]) => each.const === undefined || each.const === value[name]);
  return { ...(real.find(holdsValue) ?? real[0]), nullable };
}

function fits(type, value) {
  return (
    value != null && (type === typeOf(value) || (type === "integer" && typeOf(value) === "number" && !/\./.test(value)))
  );
}

function typeOf(value) {
  if (value == null) return undefined;
  if (typeof value === "bigint") return "number";
  return Array.isArray(value) ? "array" : typeof value;
}
