/** The dialog of ready machines and of the work that this browser keeps, and the offer of that work over the picture. */
import { addElement } from '../../dom/elements.ts';
import { defineEmptyScene, type Item } from '../../scenes/index.ts';
import { drawMachine, MACHINE_WIDTH, MACHINES, type Machine } from '../../scenes/sandbox/machines/index.ts';
import { icon } from '../icons.ts';
import { addDialog, addTitle, ask } from './dialog.ts';
import { describeKept, dropFromShelf, type Kept, listShelf } from './shelf.ts';
import { thumbnail } from './thumbnail.ts';
import './library.css';

export interface LibraryActions {
  openMachine(machine: Machine): void;
  openKept(kept: Kept): void;
  /** Brings storage up to date with the present work, which may take the place of older work there. */
  keep(): Promise<unknown>;
  refuse(cause: unknown): void;
}

export class Library {
  private readonly root: HTMLElement;
  private readonly dialog: HTMLDialogElement;
  private readonly machines: HTMLElement;
  private readonly shelf: HTMLElement;
  private readonly actions: LibraryActions;
  private offered: HTMLElement | undefined;

  constructor(root: HTMLElement, actions: LibraryActions) {
    this.root = root;
    this.actions = actions;
    this.dialog = addDialog(root, 'library');
    addTitle(this.dialog, this.dialog, 'Machines');
    const sheet = addElement(this.dialog, 'div', '');
    this.machines = addElement(sheet, 'ul', '');
    this.shelf = addElement(sheet, 'section', '');
  }

  open(): void {
    if (this.machines.children.length === 0) {
      const height = defineEmptyScene().file?.height ?? 0;
      for (const machine of MACHINES) {
        const picture = { items: drawMachine(machine).items, width: MACHINE_WIDTH, height };
        this.addCard(this.machines, picture, machine.title, machine.description, () =>
          this.actions.openMachine(machine),
        );
      }
    }
    this.dialog.showModal();
    this.machines.querySelector('button')?.focus();
    this.shelf.replaceChildren();
    void this.actions.keep().then(() => this.showShelf());
  }

  /** Offers the latest work that was made in this scene, if the browser has any. It blocks nothing. */
  async offer(parent: HTMLElement, stress: string): Promise<void> {
    const kept = (await listShelf().catch(() => [])).find((each) => each.stress === stress);
    if (!kept) return;
    const offer = addElement(parent, 'div', 'offer');
    this.offered = offer;
    addElement(offer, 'p', '', `Your work is kept: ${describeKept(kept)}.`).role = 'status';
    addElement(offer, 'button', 'button primary', 'Open it').addEventListener('click', () =>
      this.actions.openKept(kept),
    );
    addElement(offer, 'button', 'button', 'Later').addEventListener('click', () => this.withdraw());
  }

  /** The work stays in the dialog. */
  withdraw(): void {
    this.offered?.remove();
  }

  private async showShelf(): Promise<void> {
    const all = await listShelf().catch(() => undefined);
    const { shelf } = this;
    shelf.replaceChildren();
    addElement(shelf, 'h3', '', 'Kept in this browser');
    if (!all?.length) {
      addElement(
        shelf,
        'p',
        '',
        all ? 'What you make appears here by itself.' : "This browser's storage is blocked.",
      );
      return;
    }
    const list = addElement(shelf, 'ul', '');
    for (const kept of all) {
      const note = describeKept(kept);
      const picture = { ...kept, items: kept.drawing?.items ?? [] };
      const entry = this.addCard(list, picture, '', note, () => this.actions.openKept(kept));
      const drop = Object.assign(addElement(entry, 'button', 'button drop'), { ariaLabel: `Delete ${note}` });
      drop.append(icon('delete'));
      drop.addEventListener('click', async () => {
        if (!(await ask(this.root, `Delete ${note}?`, 'Delete'))) return;
        await dropFromShelf(kept.slot).catch(this.actions.refuse);
        await this.showShelf();
      });
    }
  }

  private addCard(
    list: HTMLElement,
    { items, width, height }: { items: readonly Item[]; width: number; height: number },
    title: string,
    note: string,
    choose: () => void,
  ): HTMLElement {
    const entry = addElement(list, 'li', '');
    const card = addElement(entry, 'button', 'machine-card');
    card.append(thumbnail(items, width, height));
    if (title) addElement(card, 'strong', '', title);
    addElement(card, 'small', '', note);
    card.addEventListener('click', () => {
      this.dialog.close();
      choose();
    });
    return entry;
  }
}
