/** Saves what a canvas shows as a picture or a video. An animation loop must be drawing on the canvas. */
import fixWebmDuration from 'fix-webm-duration';
import { downloadBlob } from '../disk.ts';

export const MAX_VIDEO_SECONDS = 20;
/** The longer side of a video, in pixels. A larger one takes the simulation's time to encode. */
const MAX_VIDEO_SIDE = 1280;
/** Thousands of small moving bodies smear at the browsers' default of 2.5 million. */
const BITS_A_SECOND = 8e6;
/** Best first. H.264 is what phones and chat programs play. */
const VIDEO_TYPES = ['video/mp4;codecs=avc1', 'video/webm', 'video/mp4'];

/**
 * WebGL's picture can be read only in the frame that drew it. Callbacks run in the order of their requests, and
 * between frames the loop has always made its own, so `read` runs after the loop has drawn.
 */
async function afterDrawing<Result>(read: () => Result | Promise<Result>): Promise<Result> {
  await new Promise((done) => setTimeout(done));
  await new Promise(requestAnimationFrame);
  return read();
}

/** Downloads the next frame as NAME.png. */
export async function savePicture(canvas: HTMLCanvasElement, name: string): Promise<void> {
  const picture = await afterDrawing(() => new Promise<Blob | null>((done) => canvas.toBlob(done)));
  if (!picture) throw new Error("The browser couldn't make a picture of the scene.");
  downloadBlob(name, 'png', picture);
}

export interface VideoOptions {
  /** The file's name, without its extension. */
  name: string;
  /** Ends the recording early. What was recorded is saved. */
  stop: AbortSignal;
  /** Runs at the start and then once a second, with the whole seconds that are left. */
  onTick(secondsLeft: number): void;
  /** Default: `MAX_VIDEO_SECONDS`. */
  seconds?: number;
}

/** Records in real time until the time is up, `stop` is aborted or the tab is hidden, and downloads the video. */
export async function saveVideo(canvas: HTMLCanvasElement, options: VideoOptions): Promise<void> {
  const { name, stop, onTick, seconds = MAX_VIDEO_SECONDS } = options;
  const mimeType = VIDEO_TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) throw new Error("This browser can't record video. It can still save a picture.");

  const life = new AbortController();
  const { signal } = life;
  const stream = (await mirror(canvas, signal)).captureStream();
  const chunks: Blob[] = [];
  const began = performance.now();
  let recordedMs = 0;
  let left = seconds;
  let timer: ReturnType<typeof setInterval> | undefined;
  try {
    const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: BITS_A_SECOND });
    const end = (): void => {
      recordedMs ||= performance.now() - began;
      recorder.stop();
    };
    await new Promise((done, fail) => {
      recorder.ondataavailable = ({ data }): number => chunks.push(data);
      recorder.onstop = done;
      recorder.onerror = ({ error }): void => fail(error);
      recorder.start();
      stop.addEventListener('abort', end, { signal });
      document.addEventListener('visibilitychange', end, { signal });
      timer = setInterval(() => (--left > 0 ? onTick(left) : end()), 1000);
      if (stop.aborted) end();
      else onTick(left);
    });
  } catch (error) {
    throw new Error(`The browser couldn't record the video: ${(error as Error).message}`);
  } finally {
    life.abort();
    clearInterval(timer);
    for (const track of stream.getTracks()) track.stop();
  }

  const [type] = mimeType.split(';');
  const video = new Blob(chunks, { type });
  if (video.size === 0) throw new Error('The recording ended before its first frame, so there is no video.');
  // Browsers write a WebM's header before they know its duration, and players then can't seek in it.
  const whole = type === 'video/webm' ? await fixWebmDuration(video, recordedMs, { logger: false }) : video;
  downloadBlob(name, type.split('/')[1], whole);
}

/** A canvas that follows `source` but keeps its size, as encoders need, when a phone is turned or a panel opens. */
async function mirror(source: HTMLCanvasElement, signal: AbortSignal): Promise<HTMLCanvasElement> {
  const shrink = Math.min(1, MAX_VIDEO_SIDE / Math.max(source.width, source.height));
  // H.264 takes only even sides.
  const [width, height] = [source.width, source.height].map(
    (side) => 2 * Math.ceil(Math.round(side * shrink) / 2),
  );
  const copy = Object.assign(document.createElement('canvas'), { width, height });
  const pen = copy.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
  const follow = (): void => {
    if (signal.aborted) return;
    const scale = Math.min(width / source.width, height / source.height);
    const [across, down] = [scale * source.width, scale * source.height];
    pen.fillRect(0, 0, width, height);
    pen.drawImage(source, (width - across) / 2, (height - down) / 2, across, down);
    requestAnimationFrame(follow);
  };
  await afterDrawing(follow);
  return copy;
}
