// Small conversions of mono audio. They need no browser.

export function floatToPcm16(samples) {
  return Int16Array.from(samples, (sample) => Math.max(-0x8000, Math.min(0x7fff, Math.round(sample * 0x8000))));
}

export function pcm16ToFloat(samples) {
  return Float32Array.from(samples, (sample) => sample / 0x8000);
}

export function resampleLinear(samples, fromRate, toRate) {
  const last = samples.length - 1;
  return Float32Array.from({ length: Math.round((samples.length * toRate) / fromRate) }, (_, index) => {
    const position = Math.min(last, (index * fromRate) / toRate);
    const before = Math.floor(position);
    return samples[before] + (samples[Math.min(last, before + 1)] - samples[before]) * (position - before);
  });
}

/** From 0 to 1, for floats and for 16-bit samples alike. */
export function rms(samples) {
  const fullScale = samples instanceof Int16Array ? 0x8000 : 1;
  const energy = samples.reduce((sum, sample) => sum + sample * sample, 0);
  return samples.length ? Math.sqrt(energy / samples.length) / fullScale : 0;
}
