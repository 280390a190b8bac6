export { MicCapture } from "./capture.js";
export { createStreamLevelMeter } from "./level.js";
export { AudioPlayback } from "./playback.js";
export { floatToPcm16, pcm16ToFloat, resampleLinear, rms } from "./samples.js";
