/** Draws Tag. Pieces glide to their cells here, while in the rules a move is instant. */
import type { Batch, Style } from '../../index.ts';
import type { View, ViewContext } from '../game.ts';
import type { Cell, Chase } from './chase.ts';
import { type Box, CELL_SIZE, CELLS, FIELD, GRID, NO, OTHERS, REPLAY, YES } from './layout.ts';
import type { TagRules } from './rules.ts';
import { createText } from './text.ts';

const INK = 0x0b1020;
const GREEN = 0x3ddc84;
const CORAL = 0xff5470;
const BLUE = 0x2fb8ff;
const GOLD = 0xffd23f;
const STAR: Style = { shape: 'star', color: 0xffb81f };
const BUTTON = { radius: 18 };
const BOARD = { light: 0xf4f6fd, dark: 0xe3e8f8, line: 0xb4bedf };
const WON_BOARD = { light: 0x3ddc84, dark: 0x35d07b, line: 0x22a862 };
/** A piece closes half the gap to its cell in this many seconds. */
const GLIDE_HALF_LIFE = 0.025;

interface Point {
  x: number;
  y: number;
}

export function createTagView(rules: TagRules, context: ViewContext): View {
  const { shapes } = context.renderer;
  shapes.prepare([STAR]);
  const showText = createText(rules, context);
  const player = { x: 0, y: 0 };
  const target = { x: 0, y: 0 };
  let lastSeconds = 0;

  return {
    draw(_alpha: number, seconds: number): void {
      const { screen, chase } = rules;
      const instant = chase.moves === 0 || context.reducedMotion;
      const share = instant ? 1 : 1 - 0.5 ** ((seconds - lastSeconds) / GLIDE_HALF_LIFE);
      const sway = context.reducedMotion ? 0 : Math.sin(seconds * 5);
      lastSeconds = seconds;
      glide(player, chase.player, share);
      glide(target, chase.target, share);
      showText();

      if (screen === 'welcome') {
        drawPlayer(shapes, 195, 135, 38, 1, 0);
        shapes.sprite(STAR, 310, 130 + sway * 5, 42, sway * 0.15);
      } else if (screen === 'again') {
        shapes.rect(0, 0, FIELD.width, FIELD.height, 0xfff1bd);
        shapes.sprite(STAR, 250, 110, 46, sway * 0.15);
        drawButton(shapes, YES, GREEN, 0x22a862);
        drawButton(shapes, NO, 0xff8fa3, CORAL);
      } else if (screen === 'goodbye') {
        shapes.rect(0, 0, FIELD.width, FIELD.height, 0xc22f45);
        drawPlayer(shapes, 250, 135, 42, sway * 0.5, 0.3);
        drawButton(shapes, REPLAY, GOLD, 0xc99a12);
        drawButton(shapes, OTHERS, 0xffe3e8, 0xe39aa7);
      } else {
        drawBoard(shapes, screen === 'won' ? WON_BOARD : BOARD);
        if (screen === 'won') shapes.disc(player.x, player.y, 24, GOLD);
        else drawTarget(shapes, target, chase, sway);
        const gap = Math.hypot(target.x - player.x, target.y - player.y) + 1;
        drawPlayer(shapes, player.x, player.y, 19, (target.x - player.x) / gap, (target.y - player.y) / gap);
      }
    },
  };
}

function glide(piece: Point, cell: Cell, share: number): void {
  piece.x += ((cell.x + 0.5) * CELL_SIZE - piece.x) * share;
  piece.y += ((cell.y + 0.5) * CELL_SIZE - piece.y) * share;
}

function drawBoard(shapes: Batch, colors: typeof BOARD): void {
  shapes.rect(0, 0, GRID.width, GRID.height, colors.light);
  for (let row = 0; row < CELLS; row++) {
    for (let column = row % 2; column < CELLS; column += 2) {
      shapes.rect(column * CELL_SIZE, row * CELL_SIZE, CELL_SIZE, CELL_SIZE, colors.dark);
    }
  }
  for (let line = 1; line < CELLS; line++) {
    shapes.rect(line * CELL_SIZE - 0.5, 0, 1, GRID.height, colors.line);
    shapes.rect(0, line * CELL_SIZE - 0.5, GRID.width, 1, colors.line);
  }
  shapes.rect(0, GRID.height, FIELD.width, FIELD.height - GRID.height, 0x000000);
}

/** A ring round the star tells that it won't walk on the next move. A dot is a leap, and is pale where it can't be used. */
function drawTarget(
  shapes: Batch,
  { x, y }: Point,
  { restsNext, leaps, isCornered }: Chase,
  sway: number,
): void {
  shapes.disc(x, y, 22, INK);
  if (restsNext) shapes.ring(x, y, 24, 4, CORAL);
  shapes.sprite(STAR, x, y, restsNext ? 16 : 19, restsNext ? 0 : sway * 0.25);
  for (let leap = 0; leap < leaps; leap++) {
    const dotX = x + 14 * (leap - (leaps - 1) / 2);
    shapes.disc(dotX, y + 18, 7, INK);
    shapes.disc(dotX, y + 18, 5, isCornered ? BOARD.line : BLUE);
  }
}

/** A face whose eyes look along `lookX`, `lookY`. */
function drawPlayer(shapes: Batch, x: number, y: number, radius: number, lookX: number, lookY: number): void {
  shapes.disc(x, y, radius * 1.12, INK);
  shapes.disc(x, y, radius, GREEN);
  for (let side = -1; side <= 1; side += 2) {
    const eyeX = x + radius * (side * 0.36 + lookX * 0.12);
    const eyeY = y + radius * (lookY * 0.12 - 0.18);
    shapes.disc(eyeX, eyeY, radius * 0.3, 0xffffff);
    shapes.disc(eyeX + lookX * radius * 0.12, eyeY + lookY * radius * 0.12, radius * 0.16, INK);
  }
  shapes.arc(
    x + lookX * radius * 0.12,
    y + radius * 0.15,
    radius * 0.5,
    radius * 0.12,
    0.6,
    Math.PI - 1.2,
    INK,
  );
}

function drawButton(shapes: Batch, { x, y, width, height }: Box, face: number, shadow: number): void {
  shapes.rect(x, y + 6, width, height, shadow, BUTTON);
  shapes.rect(x, y, width, height, face, BUTTON);
}
