/** The menu's cards. They load no game, so they are whole at once, and whatever becomes of a download. */
import { addElement } from '../../dom/elements.ts';
import { FEWEST_MOVES } from '../../games/tag/best.ts';
import { SHORTEST_TIME } from '../../games/viewfinder/best.ts';
import { type IconName, icon } from '../icons.ts';
import type { PageContext } from '../page.ts';
import { bestKey } from '../saves.ts';
import centipede from './art/centipede.svg?raw';
import shells from './art/shells.svg?raw';
import tag from './art/tag.svg?raw';
import viewfinder from './art/viewfinder.svg?raw';

/** A card has no room for the word "points". */
const formatPoints = (points: number): string => points.toLocaleString('en');

const GAMES = [
  {
    name: 'shells',
    title: 'Shells',
    art: shells,
    blurb: 'Shoot one shell, and set off the whole sky.',
    format: formatPoints,
    modes: { storm: 'Storm' },
  },
  {
    name: 'centipede',
    title: 'Centipede',
    art: centipede,
    blurb: 'Every segment you hit splits it in two.',
    format: formatPoints,
    modes: { endless: 'Endless' },
  },
  {
    name: 'viewfinder',
    title: 'Viewfinder',
    art: viewfinder,
    blurb: 'Hit the falling target, ever faster.',
    format: SHORTEST_TIME.format,
  },
  {
    name: 'tag',
    title: 'Tag',
    art: tag,
    blurb: 'Corner the star in the fewest moves.',
    format: FEWEST_MOVES.format,
  },
];

const TOOLS: { query: string; title: string; symbol: IconName; blurb: string }[] = [
  { query: 'stress=empty', title: 'Sandbox', symbol: 'pour', blurb: 'Build with wheels, sand and water.' },
  {
    query: 'stress=flood',
    title: 'Stress lab',
    symbol: 'flask',
    blurb: '50,000 bodies, and then more.',
  },
  { query: 'bench', title: 'Benchmark', symbol: 'gauge', blurb: 'Find your limit at 60 fps.' },
];

/** Adds the cards, with the focus on the one just visited. */
export function addCards(parent: HTMLElement, { link, saves, cameFrom }: PageContext): void {
  const addLink = (className: string, href: string, title: string, blurb: string): HTMLElement => {
    const card = addElement(parent, 'a', `card ${className}`);
    card.href = href;
    addElement(card, 'h2', '', title);
    addElement(card, 'p', 'blurb', blurb);
    return card;
  };
  const add = (className: string, query: string, title: string, blurb: string): HTMLElement => {
    const card = addLink(className, link(query), title, blurb);
    const [[parameter, value]] = new URLSearchParams(query);
    const visited = cameFrom.get(parameter)?.toLowerCase();
    // Any scene but the sandbox is the stress lab's.
    const isLab = parameter === 'stress' && value !== 'empty' && visited !== 'empty';
    if (visited === value || (visited !== undefined && (isLab || parameter === 'bench'))) card.focus();
    return card;
  };
  for (const { name, title, art, blurb, format, modes = {} } of GAMES) {
    const card = add('game', `play=${name}`, title, blurb);
    card.insertAdjacentHTML('afterbegin', art);
    const lines = [[undefined, 'Best'], ...Object.entries(modes)].flatMap(([mode, label]) => {
      const best = saves.best(bestKey(name, mode));
      return best === undefined ? [] : `${label}: ${format(best)}`;
    });
    addElement(card, 'p', lines.length > 0 ? 'best' : 'best none', lines.join('\n') || 'No best yet');
  }
  for (const { query, title, symbol, blurb } of TOOLS) add('tool', query, title, blurb).prepend(icon(symbol));
  addLink('tool', 'examples/', 'Examples', 'Ten programs, with their source.').prepend(icon('code'));
}
