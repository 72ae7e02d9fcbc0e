/** The playing field: the canvas and the HUD over it, scaled together to fit the room that they have. */

import { addElement } from '../../dom/elements.ts';
import type { Size } from '../../games/game.ts';
import type { PageContext } from '../page.ts';

export class Field {
  /** The room for the field, and the field itself. */
  readonly room: HTMLElement;
  readonly element: HTMLElement;
  readonly hud: HTMLElement;
  private readonly flashLayer: HTMLElement;
  private size: Size;
  private scale = 1;
  private shake = 0;
  private flash = 0;

  constructor({ root, canvas, onLeave }: PageContext, size: Size) {
    this.size = size;
    this.room = addElement(root, 'div', 'room');
    this.element = addElement(this.room, 'div', 'field');
    this.element.append(canvas);
    this.flashLayer = addElement(this.element, 'div', 'flash');
    for (const side of ['top', 'right', 'bottom', 'left']) addElement(this.element, 'div', `edge ${side}`);
    this.hud = addElement(this.element, 'div', 'hud');
    // At once, because a renderer pins a canvas that it finds without a size.
    this.fit(size);
    const observer = new ResizeObserver(() => this.fit(this.size));
    observer.observe(this.room);
    onLeave(() => observer.disconnect());
  }

  fit(size: Size): void {
    const { width, height } = size;
    this.size = size;
    this.scale = Math.min(this.room.clientWidth / width, this.room.clientHeight / height);
    this.element.style.width = `${Math.round(width * this.scale)}px`;
    this.element.style.height = `${Math.round(height * this.scale)}px`;
    this.hud.style.cssText = `width: ${width}px; height: ${height}px; --scale: ${this.scale}`;
  }

  /** `shake` is in field units and `flash` is an opacity. A still field touches no style. */
  showEffects(shake: number, flash: number): void {
    if (shake !== this.shake) {
      const angle = Math.random() * 2 * Math.PI;
      const reach = shake * this.scale;
      this.element.style.translate = shake ? `${Math.cos(angle) * reach}px ${Math.sin(angle) * reach}px` : '';
    }
    if (flash !== this.flash) this.flashLayer.style.opacity = String(flash);
    this.shake = shake;
    this.flash = flash;
  }
}
