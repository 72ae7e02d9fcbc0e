/** The scenes as cards with pictures, in a modal dialog. `npm run pictures` makes the pictures. */
import { addElement } from '../../dom/elements.ts';
import type { SceneDefinition } from '../../scenes/index.ts';
import { addDialog, addTitle } from './dialog.ts';
import { EMPTY } from './setup.ts';
import './gallery.css';

const FOLDER = '../../../assets/gallery';
/** Addresses by path. Vite would put a small picture into the script, which every visitor to the lab loads. */
const PICTURES = import.meta.glob<string>('../../../assets/gallery/*.webp', {
  eager: true,
  query: '?no-inline',
  import: 'default',
});

type Entry = Pick<SceneDefinition, 'name' | 'description'>;

export class Gallery {
  private readonly dialog: HTMLDialogElement;
  private readonly list: HTMLElement;
  private readonly scenes: readonly Entry[];
  private readonly choose: (name: string) => void;
  private cards: HTMLElement[] = [];

  /** `choose` runs once the dialog has closed, so it may open one of its own. */
  constructor(parent: HTMLElement, scenes: readonly Entry[], choose: (name: string) => void) {
    this.scenes = scenes;
    this.choose = choose;
    this.dialog = addDialog(parent, 'gallery', (event) => this.moveFocus(event));
    addTitle(this.dialog, this.dialog, 'Scenes');
    this.list = addElement(this.dialog, 'ul', '');
  }

  /** Marks the scene named `current`, if it is one of the gallery's. Pictures are fetched from the first call on. */
  open(current: string): void {
    if (this.cards.length === 0) this.cards = this.scenes.map((scene) => this.addCard(scene));
    const at = this.scenes.findIndex(({ name }) => name === current);
    for (const [i, card] of this.cards.entries()) card.ariaCurrent = i === at ? 'true' : null;
    this.dialog.showModal();
    this.focus(Math.max(at, 0));
  }

  private addCard({ name, description }: Entry): HTMLElement {
    const card = addElement(addElement(this.list, 'li', ''), 'button', 'scene-card');
    const picture = addElement(card, 'span', 'scene-picture');
    const src = PICTURES[`${FOLDER}/${name}.webp`];
    if (src) Object.assign(addElement(picture, 'img', ''), { alt: '', draggable: false, src });
    addElement(card, 'strong', '', name === EMPTY ? 'sandbox' : name);
    addElement(card, 'small', '', description);
    card.title = description;
    card.addEventListener('click', () => {
      this.dialog.close();
      this.choose(name);
    });
    return card;
  }

  private moveFocus(event: KeyboardEvent): void {
    const { cards } = this;
    const at = cards.indexOf(event.target as HTMLElement);
    const columns = cards.filter((card) => card.offsetTop === cards[0].offsetTop).length;
    const targets: Record<string, number | undefined> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - columns,
      ArrowDown: at + columns,
      Home: 0,
      End: cards.length - 1,
    };
    const target = targets[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (target >= 0) this.focus(Math.min(target, cards.length - 1));
  }

  private focus(index: number): void {
    this.cards[index].focus({ preventScroll: true });
    this.cards[index].scrollIntoView({ block: 'nearest' });
  }
}
