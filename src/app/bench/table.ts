/** A table of figures under a heading. Both are hidden while it has no row. */
import { addElement } from '../../dom/elements.ts';
import type { Cell } from './summary.ts';

export function fillCell(element: HTMLElement, [figure, detail, change]: Cell): void {
  addElement(element, 'strong', '', figure);
  addElement(element, 'small', '', detail);
  if (change) addElement(element, 'small', 'change', change);
}

export class Table {
  private readonly parts: HTMLElement[];
  private readonly rows: HTMLElement;

  constructor(parent: HTMLElement, heading: string, columns: readonly string[]) {
    const title = addElement(parent, 'h2', '', heading);
    const table = addElement(parent, 'table', 'results');
    const head = addElement(table.createTHead(), 'tr', '');
    for (const column of columns) addElement(head, 'th', '', column).scope = 'col';
    this.parts = [title, table];
    this.rows = table.createTBody();
    this.clear();
  }

  clear(): void {
    this.rows.replaceChildren();
    for (const part of this.parts) part.hidden = true;
  }

  /** Returns the row's first cell, which is left empty for its name. */
  addRow(cells: readonly Cell[]): HTMLElement {
    for (const part of this.parts) part.hidden = false;
    const row = addElement(this.rows, 'tr', '');
    const name = Object.assign(addElement(row, 'th', ''), { scope: 'row' });
    for (const cell of cells) fillCell(addElement(row, 'td', ''), cell);
    return name;
  }
}
