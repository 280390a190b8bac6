// Audio on a socket: "SYRXA1\n", the header's length, a JSON header, then 16-bit samples or one Opus packet.

const MAGIC = new TextEncoder().encode("SYRXA1\n");
const HEADER_AT = MAGIC.length + 4;

export function pack(fields, payload) {
  const header = new TextEncoder().encode(JSON.stringify({ type: "audio", ...fields }));
  const frame = new Uint8Array(HEADER_AT + header.length + payload.byteLength);
  frame.set(MAGIC);
  new DataView(frame.buffer).setUint32(MAGIC.length, header.length, true);
  frame.set(header, HEADER_AT);
  frame.set(new Uint8Array(payload), HEADER_AT + header.length);
  return frame;
}

export function unpack(frame) {
  const payloadAt = HEADER_AT + new DataView(frame).getUint32(MAGIC.length, true);
  const header = JSON.parse(new TextDecoder().decode(frame.slice(HEADER_AT, payloadAt)));
  return { ...header, payload: frame.slice(payloadAt) };
}
