/** Draws a level in world units, with no DOM: the game and the stress scene both show this. */
import { type Batch, type Layer, type LayerArrays, type Renderer, Sparks } from '../../index.ts';
import { BANDS, CYAN, SHIP_STYLE, SPARK_STYLES, SPARKS, SPIDER_STYLE, STYLES, TIERS } from './art.ts';
import { BURST, BURSTS_KEPT } from './bursts.ts';
import type { Level } from './level.ts';
import { CELL, type Plan } from './plan.ts';
import { SAFE_STEPS } from './ship.ts';

const MAX_SPARKS = 4000;
/** A swarm has a thousand hits a second, so each common one throws only this many sparks. */
const SWARM_SPARKS = 2;
/** Radians by which the ship banks as it moves, and the seconds in which it gets half way there. */
const BANK = 0.22;
const BANK_HALF_LIFE = 0.04;
const GROUND = { bottom: BANDS.lower };

export class Picture {
  /** Told of each burst that was worth points. */
  onPoints: ((points: number, x: number, y: number) => void) | undefined;
  private level: Level | undefined;
  private burstsSeen = 0;
  private seconds = 0;
  private bank = 0;
  private readonly shapes: Batch;
  /** A whole field is drawn in one pass. What a player sees takes three, to keep heads on top. */
  private readonly flat: Layer[];
  private readonly tiered: Layer[];
  private readonly sparkLayer: Layer;
  private readonly sparks = new Sparks({ capacity: MAX_SPARKS, drag: 4 });
  private readonly burst = { count: 0, speed: 0, radius: 0, life: 0, style: 0, angle: 0, spread: 0 };
  private readonly at = { x: 0, y: 0 };

  constructor(renderer: Renderer) {
    this.shapes = renderer.shapes;
    this.shapes.prepare([SHIP_STYLE, SPIDER_STYLE]);
    this.flat = [renderer.createLayer({ styles: STYLES })];
    this.tiered = TIERS.map((styles) => renderer.createLayer({ styles }));
    this.sparkLayer = renderer.createLayer({ styles: SPARK_STYLES });
  }

  /** `seconds` is simulated time, so that legs and sparks stand still in a pause. Without `inSight`, all is drawn. */
  draw(level: Level, alpha: number, seconds: number, inSight?: LayerArrays): void {
    const elapsed = Math.max(0, seconds - this.seconds);
    this.seconds = this.shapes.seconds = seconds;
    if (level !== this.level) {
      this.level = level;
      this.burstsSeen = 0;
      this.sparks.clear();
    }
    this.sparks.step(elapsed);
    this.throwSparks(level);

    this.drawBands(level.plan);
    for (const layer of inSight ? this.tiered : this.flat)
      layer.draw(inSight ?? level.world.bodies, alpha, seconds);
    this.sparkLayer.draw(this.sparks);
    const { spider, ship } = level;
    if (this.locate(level, spider.id, alpha))
      this.shapes.sprite(SPIDER_STYLE, this.at.x, this.at.y, spider.radius);
    if (this.locate(level, ship.id, alpha)) this.drawShip(level, elapsed);
  }

  dispose(): void {
    for (const layer of [...this.flat, ...this.tiered, this.sparkLayer]) layer.dispose();
  }

  private drawBands({ columns, rows, mainRow, shipRow, bottomRow, scale }: Plan): void {
    const { shapes } = this;
    const width = columns * CELL;
    shapes.rect(0, mainRow * CELL, width, (bottomRow - mainRow) * CELL, BANDS.main, GROUND);
    shapes.rect(0, 0, width, mainRow * CELL, BANDS.top);
    shapes.rect(0, bottomRow * CELL, width, (rows - bottomRow) * CELL, BANDS.bottom);
    shapes.rect(0, mainRow * CELL, width, 1.5 * scale, BANDS.line);
    shapes.rect(0, bottomRow * CELL, width, 1.5 * scale, BANDS.line);
    // Dashes mark how high the ship can go.
    for (let x = (CELL * scale) / 3; x < width - (CELL * scale) / 3; x += CELL * scale) {
      shapes.rect(x, shipRow * CELL, (CELL * scale) / 3, scale, BANDS.line);
    }
  }

  /** While the ship is safe, a ring round it runs down. */
  private drawShip({ world, ship }: Level, elapsed: number): void {
    const { shapes } = this;
    const { x, y } = this.at;
    const lean = Math.max(-1, Math.min(1, world.bodies.vx[world.indexOf(ship.id)] / ship.radius));
    this.bank += (lean * BANK - this.bank) * (1 - 0.5 ** (elapsed / BANK_HALF_LIFE));
    shapes.sprite(SHIP_STYLE, x, y, ship.radius, this.bank, 1);
    const sweep = (2 * Math.PI * ship.safeSteps) / SAFE_STEPS;
    shapes.arc(x, y, ship.radius * 2, ship.radius / 5, -Math.PI / 2 - sweep / 2, sweep, CYAN);
  }

  /** Sets `at` to where a body is drawn, if it is alive. */
  private locate({ world }: Level, id: number, alpha: number): boolean {
    const index = world.indexOf(id);
    if (index < 0) return false;
    const { x, y, previousX, previousY } = world.bodies;
    this.at.x = previousX[index] + (x[index] - previousX[index]) * alpha;
    this.at.y = previousY[index] + (y[index] - previousY[index]) * alpha;
    return true;
  }

  private throwSparks({ bursts, plan }: Level): void {
    const { burst } = this;
    for (let n = Math.max(this.burstsSeen, bursts.total - BURSTS_KEPT); n < bursts.total; n++) {
      const i = n % BURSTS_KEPT;
      const kind = bursts.kind[i];
      const { count, speed, radius, life, angle = 0, spread = 2 * Math.PI } = SPARKS[kind];
      const common = plan.swarm && kind < BURST.spider;
      burst.style = kind;
      burst.count = common ? SWARM_SPARKS : count;
      burst.speed = speed * plan.scale;
      burst.radius = radius * plan.scale;
      burst.life = life;
      burst.angle = angle;
      burst.spread = spread;
      this.sparks.emit(bursts.x[i] | 0, bursts.y[i] | 0, burst);
      if (!common && kind >= BURST.body && bursts.points[i] > 0) {
        this.onPoints?.(bursts.points[i], bursts.x[i], bursts.y[i]);
      }
    }
    this.burstsSeen = bursts.total;
  }
}
