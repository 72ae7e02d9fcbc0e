/** What the player may pick between stages. Each can be taken again, and adds to the last. */
import type { Random } from '../../../index.ts';

export const UPGRADES = {
  rapid: { name: 'Quick horn', does: 'Fire a quarter faster' },
  spread: { name: 'Forked shot', does: 'One more bullet in each shot' },
  heavy: { name: 'Heavy shot', does: 'Bullets burst red shells, and dig wider' },
  stars: { name: 'Long stars', does: 'Stars fly further, and links pay more' },
  legs: { name: 'Long legs', does: 'Run and wade faster' },
  heart: { name: 'Thick shell', does: 'One more heart' },
  umbrella: { name: 'Bubble', does: 'Takes one large shell for you in each stage' },
  well: { name: 'Deep well', does: 'The well fills now, and sooner from now on' },
} as const;

export type Upgrade = keyof typeof UPGRADES;
/** How often each has been taken. */
export type Levels = Record<Upgrade, number>;

export const UPGRADE_NAMES = Object.keys(UPGRADES) as Upgrade[];

export function noUpgrades(): Levels {
  return Object.fromEntries(UPGRADE_NAMES.map((name) => [name, 0])) as Levels;
}

/** Three different ones. They don't depend on earlier picks, so one seed offers everyone the same. */
export function drawOffer(random: Random): Upgrade[] {
  return random.shuffle([...UPGRADE_NAMES]).slice(0, 3);
}
