/** Each example's folder, and the files to show of it, in the order to read them in. */
export const EXAMPLES = [
  {
    folder: 'hero',
    title: 'Landing page',
    blurb: "Logos and emoji fall over a page, follow the window's size, and can be thrown.",
    files: ['main.ts', 'index.html', 'hero.css'],
  },
  {
    folder: 'fruit',
    title: 'Fruit merge',
    blurb: 'Fruit rolls, and two of a kind grow into the next.',
    files: ['game.ts', 'main.ts', 'faces.ts', 'index.html'],
  },
  {
    folder: 'horde',
    title: 'Horde',
    blurb: '20,000 enemies find their way to you over a tile map.',
    files: ['game.ts', 'main.ts', 'index.html'],
  },
  {
    folder: 'car',
    title: 'Hill climb',
    blurb: 'A truck on springs carries melons through water and sand.',
    files: ['game.ts', 'course.ts', 'main.ts', 'index.html'],
  },
  {
    folder: 'pinball',
    title: 'Pinball',
    blurb: 'Flippers on motors, bumpers, a curved lane and a multiball of 400.',
    files: ['game.ts', 'table.ts', 'main.ts', 'index.html'],
  },
  {
    folder: 'mine',
    title: 'Gem mine',
    blurb: 'A platformer in ground that bombs carve, under a lake that pours into the holes.',
    files: ['game.ts', 'level.ts', 'main.ts', 'scenery.ts', 'index.html'],
  },
  {
    folder: 'chart',
    title: 'Chart',
    blurb: '50,000 points of made-up data regroup, with labels and hover.',
    files: ['game.ts', 'layout.ts', 'data.ts', 'main.ts', 'index.html', 'chart.css'],
  },
  {
    folder: 'rollback',
    title: 'Rollback',
    blurb: "Two players get each other's moves late, and stay in step.",
    files: ['peer.ts', 'match.ts', 'main.ts', 'index.html', 'rollback.css'],
  },
  {
    folder: 'worker',
    title: 'In a worker',
    blurb: 'Physics and drawing on an OffscreenCanvas, which go on while the page is busy.',
    files: ['worker.ts', 'main.ts', 'index.html'],
  },
  {
    folder: 'one-file',
    title: 'One file',
    blurb: 'An HTML file beside standalone.js, with no bundler.',
    files: ['index.html'],
  },
];
