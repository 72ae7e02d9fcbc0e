/** Tells the visitor while the browser has taken the canvas's WebGL context away, as it does when a GPU resets. */
import { showNotice } from './notice.ts';
import type { PageContext } from './page.ts';

const LOST = "Paused: the browser has lost its graphics. If the picture doesn't come back, reload the page.";

export class ContextWatch {
  private readonly gl: WebGL2RenderingContext | null;
  private dismiss: (() => void) | undefined;

  /** Make it after the renderer, whose context it shares. */
  constructor({ canvas, onLeave }: PageContext) {
    this.gl = canvas.getContext('webgl2');
    onLeave(() => this.dismiss?.());
  }

  /** Says whether the context is lost. It is asked each frame, as the loss may be older than the page. */
  poll(): boolean {
    const lost = this.gl?.isContextLost() ?? false;
    if (lost) this.dismiss ??= showNotice(LOST);
    else {
      this.dismiss?.();
      this.dismiss = undefined;
    }
    return lost;
  }
}
