// Opens the microphone, and says in plain words why that failed.

import { words } from "./words.js";

/** Calls `onFrame(samples, rate, level)` until `signal` aborts. */
export async function openMicrophone(signal, { onFrame, onLost }) {
  const context = new AudioContext();
  signal.addEventListener("abort", () => context.close());
  const stream = await navigator.mediaDevices.getUserMedia({
    audio: { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true },
  });
  const [track] = stream.getAudioTracks();
  // The user may have switched it off again while the browser asked for permission.
  if (signal.aborted) track.stop();
  signal.throwIfAborted();
  signal.addEventListener("abort", () => track.stop());
  track.onended = onLost;

  await context.audioWorklet.addModule(new URL("capture.js", import.meta.url));
  signal.throwIfAborted();
  // Halving 44.1 or 48 kHz loses nothing of speech. The rest of the resampling is the server's.
  const step = Math.max(1, Math.floor(context.sampleRate / 22050));
  const rate = Math.round(context.sampleRate / step);
  const capture = new AudioWorkletNode(context, "brui-capture", {
    channelCount: 1,
    channelCountMode: "explicit",
    processorOptions: { step },
  });
  capture.port.onmessage = ({ data }) => signal.aborted || onFrame(data.samples, rate, data.level);
  // Its output is silent, but some browsers only run a node that leads to the speaker.
  context.createMediaStreamSource(stream).connect(capture).connect(context.destination);
  return { rate, setMuted: (isMuted) => (track.enabled = !isMuted) };
}

export function problemOf(error) {
  if (!isSecureContext) return words.microphoneInsecure;
  if (error.name === "NotAllowedError") return words.microphoneRefused;
  return error.name === "NotFoundError" ? words.microphoneMissing : words.microphoneFailed;
}
