import { rms } from "./samples.js";

const INTERVAL_MS = 50;

/** Measures a MediaStream, such as the voice that WebRTC brings. It plays nothing. */
export function createStreamLevelMeter(stream, { audioContext, onLevel } = {}) {
  const context = audioContext ?? new AudioContext();
  const analyser = new AnalyserNode(context);
  const source = context.createMediaStreamSource(stream);
  const samples = new Float32Array(analyser.fftSize);
  source.connect(analyser);
  const measure = () => {
    analyser.getFloatTimeDomainData(samples);
    return rms(samples);
  };
  const timer = onLevel && setInterval(() => onLevel(measure()), INTERVAL_MS);
  return {
    get level() {
      return measure();
    },
    stop() {
      clearInterval(timer);
      source.disconnect();
      if (!audioContext) context.close();
    },
  };
}
