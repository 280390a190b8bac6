// Opus through WebCodecs: mono packets of 20 ms.

/** What the wire says of any packet, at whichever rate it was made. */
export const OPUS_RATE = 48000;

const PACKET_US = 20_000;
const DECODING = { codec: "opus", sampleRate: OPUS_RATE, numberOfChannels: 1 };
const encoding = (sampleRate) => ({
  ...DECODING,
  sampleRate,
  bitrate: 24_000,
  opus: { application: "voip", frameDuration: PACKET_US },
});

export async function supportsOpus(sampleRate) {
  if (!globalThis.AudioEncoder || !globalThis.AudioDecoder) return false;
  const checks = [AudioEncoder.isConfigSupported(encoding(sampleRate)), AudioDecoder.isConfigSupported(DECODING)];
  return (await Promise.all(checks)).every(({ supported }) => supported);
}

export function opusEncoder(sampleRate, onPacket, onError) {
  let timestamp = 0;
  const output = (chunk) => {
    const packet = new ArrayBuffer(chunk.byteLength);
    chunk.copyTo(packet);
    onPacket(packet);
  };
  const encoder = new AudioEncoder({ output, error: onError });
  encoder.configure(encoding(sampleRate));
  return {
    encode(data) {
      const numberOfFrames = data.length;
      const audio = new AudioData({ format: "s16", sampleRate, numberOfChannels: 1, numberOfFrames, timestamp, data });
      timestamp += (numberOfFrames * 1e6) / sampleRate;
      if (encoder.state === "configured") encoder.encode(audio);
      audio.close();
    },
    close: () => encoder.state === "closed" || encoder.close(),
  };
}

export function opusDecoder(onSamples, onError) {
  let timestamp = 0;
  const output = (audio) => {
    const samples = new Float32Array(audio.numberOfFrames);
    audio.copyTo(samples, { planeIndex: 0, format: "f32-planar" });
    onSamples(samples, audio.sampleRate);
    audio.close();
  };
  const decoder = new AudioDecoder({ output, error: onError });
  decoder.configure(DECODING);
  return {
    decode(data) {
      if (decoder.state === "configured") decoder.decode(new EncodedAudioChunk({ type: "key", timestamp, data }));
      timestamp += PACKET_US;
    },
    close: () => decoder.state === "closed" || decoder.close(),
  };
}
