/** One finger or the main button stirs. Two fingers, any other button or Shift pan; a pinch or the wheel zooms. */

/** Pixels of wheel travel that double the magnification, and the pixels in a wheel's line. */
const WHEEL_DOUBLING = 300;
const WHEEL_LINE = 30;
/** A touchpad's pinch comes as a wheel with Ctrl, in steps about this much smaller. */
const PINCH_GAIN = 4;

/** In CSS pixels of the window. */
export interface Point {
  x: number;
  y: number;
}

export interface GestureTarget {
  /** False while nothing moves, when a plain drag pans instead. */
  canStir(): boolean;
  /** Undefined ends the stirring. */
  stir(at: Point | undefined): void;
  /** Drags the picture from one point to another, and magnifies it about the second. */
  move(from: Point, to: Point, factor: number): void;
}

export function listenToGestures(element: HTMLElement, signal: AbortSignal, target: GestureTarget): void {
  const fingers = new Map<number, Point>();
  let stirring = false;
  const pointOf = (event: MouseEvent): Point => ({ x: event.clientX, y: event.clientY });

  const down = (event: PointerEvent): void => {
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    stirring = fingers.size === 1 && event.button === 0 && !event.shiftKey && target.canStir();
    target.stir(stirring ? pointOf(event) : undefined);
  };
  const move = (event: PointerEvent): void => {
    const from = fingers.get(event.pointerId);
    if (!from) return;
    const to = pointOf(event);
    fingers.set(event.pointerId, to);
    const other = [...fingers.values()].find((finger) => finger !== to);
    if (stirring) target.stir(to);
    else if (!other) target.move(from, to, 1);
    else target.move(middle(from, other), middle(to, other), apart(to, other) / apart(from, other));
  };
  const up = (event: PointerEvent): void => {
    fingers.delete(event.pointerId);
    stirring = false;
    target.stir(undefined);
  };
  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    const travel = event.deltaY * (event.deltaMode === 0 ? 1 : WHEEL_LINE) * (event.ctrlKey ? PINCH_GAIN : 1);
    target.move(pointOf(event), pointOf(event), 2 ** (-travel / WHEEL_DOUBLING));
  };
  element.addEventListener('pointerdown', down, { signal });
  element.addEventListener('pointermove', move, { signal });
  element.addEventListener('pointerup', up, { signal });
  element.addEventListener('pointercancel', up, { signal });
  element.addEventListener('wheel', wheel, { signal, passive: false });
  element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}

function middle(a: Point, b: Point): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** At least a pixel, so that it can divide. */
function apart(a: Point, b: Point): number {
  return Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);
}
