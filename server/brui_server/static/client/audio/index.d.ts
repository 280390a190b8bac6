// All audio is mono. A level is the root mean square, from 0 to 1.

export class MicCapture {
  constructor(options?: {
    /** That of the frames, whatever the device's is. By default 16000. */
    sampleRate?: number;
    /** Gets 20 ms at a time. */
    onFrame?(samples: Int16Array): void;
    onLevel?(level: number): void;
    /** The device was unplugged, or the permission taken back. */
    onEnded?(): void;
  });
  readonly sampleRate: number;
  /** Smoothed: it rises at once, and falls slowly. */
  readonly level: number;
  readonly track?: MediaStreamTrack;
  start(): Promise<void>;
  stop(): void;
  setMuted(isMuted: boolean): void;
}

export class AudioPlayback {
  constructor(options?: {
    /** One of your own is never closed. */
    audioContext?: BaseAudioContext;
    /** By default 16000. */
    sampleRate?: number;
    /** How long audio waits before it starts. By default 80. */
    targetBufferMs?: number;
    onPlayed?(durationMs: number): void;
    onLevel?(level: number): void;
    onDrained?(): void;
  });
  readonly isPlaying: boolean;
  readonly level: number;
  enqueue(samples: Int16Array | Float32Array, sampleRate?: number): void;
  /** Drops what is queued, without calling `onDrained`. */
  clear(): void;
  setMuted(isMuted: boolean): void;
  /** Call it in a click, if the browser has kept the sound off. */
  resume(): void;
  close(): void;
}

export function createStreamLevelMeter(
  stream: MediaStream,
  options?: { audioContext?: AudioContext; onLevel?(level: number): void },
): { readonly level: number; stop(): void };

export function floatToPcm16(samples: ArrayLike<number>): Int16Array;
export function pcm16ToFloat(samples: ArrayLike<number>): Float32Array;
export function resampleLinear(samples: ArrayLike<number>, fromRate: number, toRate: number): Float32Array;
export function rms(samples: Int16Array | Float32Array | number[]): number;
