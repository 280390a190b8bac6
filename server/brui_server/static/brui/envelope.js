// Audio frames: "SYRXA1\n", the header's length, a JSON header, then 16-bit samples.

const MAGIC = new TextEncoder().encode("SYRXA1\n");
const HEADER_AT = MAGIC.length + 4;

export function pack(samples, sampleRateHz) {
  const header = new TextEncoder().encode(JSON.stringify({ type: "audio", sampleRateHz }));
  const frame = new Uint8Array(HEADER_AT + header.length + samples.byteLength);
  frame.set(MAGIC);
  new DataView(frame.buffer).setUint32(MAGIC.length, header.length, true);
  frame.set(header, HEADER_AT);
  frame.set(new Uint8Array(samples.buffer), HEADER_AT + header.length);
  return frame;
}

export function unpack(frame) {
  const samplesAt = HEADER_AT + new DataView(frame).getUint32(MAGIC.length, true);
  const header = JSON.parse(new TextDecoder().decode(frame.slice(HEADER_AT, samplesAt)));
  return { turnId: header.contextId, rate: header.sampleRateHz, samples: new Int16Array(frame.slice(samplesAt)) };
}
