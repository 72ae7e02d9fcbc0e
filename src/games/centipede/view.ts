/** The game's view: the level's picture, and over it the score, the lives and the points just won. */

import { addElement, liveText } from '../../dom/elements.ts';
import { STEP } from '../../index.ts';
import type { View, ViewContext } from '../game.ts';
import { BANDS, SHIP_STYLE } from './art.ts';
import type { Level } from './level.ts';
import { Picture } from './picture.ts';
import { CELL } from './plan.ts';
import type { CentipedeRules } from './rules.ts';
import './centipede.css';

/** The height of the strip that holds the score, in field units. The centipede starts just under it. */
const STRIP = CELL;
const ICON_RADIUS = 9.5;
const ICON_PITCH = 30;
/** A swarm opens close up for this many seconds, and then pulls back to the whole field over this many. */
const CLOSE_SECONDS = 0.6;
const PULL_SECONDS = 2;
/** The close-up's height on the field, as a share from the top. */
const CLOSE_DEPTH = 0.45;

export function createCentipedeView(rules: CentipedeRules, context: ViewContext): View {
  const { renderer, hud, field } = context;
  const picture = new Picture(renderer);
  const strip = addElement(hud, 'div', 'centipede-strip');
  const grouped = (value: number): string => value.toLocaleString('en');
  const aside = addElement(strip, 'p', 'centipede-aside');
  const asideLabel = liveText<string>(addElement(aside, 'span', ''));
  const asideNumber = liveText(addElement(aside, 'span', ''), (value: number) =>
    value < 0 ? '' : grouped(value),
  );
  const showScore = liveText(addElement(addElement(strip, 'p', '', 'Score '), 'b', ''), grouped);
  const showLives = liveText(addElement(strip, 'p', 'centipede-lives'), (lives: number) => `Lives: ${lives}`);

  picture.onPoints = (points: number, x: number, y: number): void => {
    const shrink = field.width / (rules.level.plan.columns * CELL);
    const label = addElement(hud, 'p', 'centipede-points', String(points));
    label.ariaHidden = 'true';
    label.classList.toggle('centipede-prize', points >= 100);
    label.style.left = `clamp(1.2em, ${x * shrink}px, 100% - 1.2em)`;
    label.style.top = `max(${STRIP}px + 2em, ${y * shrink}px)`;
    label.addEventListener('animationend', () => label.remove());
  };

  return {
    draw(alpha: number, seconds: number): void {
      const { level } = rules;
      frame(context, level, (level.steps + alpha) * STEP);
      picture.draw(level, alpha, seconds);

      renderer.camera.fit(0, 0, field.width, field.height);
      if (level.plan.swarm) renderer.shapes.rect(-STRIP, -STRIP, 2 * field.width, 2 * STRIP, BANDS.top);
      for (let life = 1; life <= level.lives; life++) {
        renderer.shapes.sprite(SHIP_STYLE, field.width + 8 - life * ICON_PITCH, STRIP / 2 + 2, ICON_RADIUS);
      }
      showScore(level.score);
      showLives(level.lives);
      asideLabel(level.plan.swarm ? 'Segments ' : context.best === undefined ? '' : 'Best ');
      asideNumber(level.plan.swarm ? level.segments.alive : (context.best ?? -1));
    },
    dispose: () => picture.dispose(),
  };
}

/** Points the camera at the level, which is `age` seconds old. */
function frame({ renderer, field, reducedMotion }: ViewContext, { plan }: Level, age: number): void {
  const width = plan.columns * CELL;
  const height = plan.rows * CELL;
  // A software rasteriser would take many times as long over a swarm in full detail.
  const still = reducedMotion || renderer.stats.software;
  const time = still ? 1 : Math.max(0, Math.min(1, (age - CLOSE_SECONDS) / PULL_SECONDS));
  // Zooming by a ratio looks even, where a linear change would rush at first.
  const share = (field.width / width) ** (1 - time * time * (3 - 2 * time));
  const rest = 1 - share;
  renderer.camera.fit((width * rest) / 2, height * rest * CLOSE_DEPTH, width * share, height * share);
}
