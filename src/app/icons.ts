/** Line icons on a 24-unit square, in the colour of the text round them. */

const PATHS = {
  back: 'M15 5l-7 7 7 7',
  arrow: 'M5 15l7-7 7 7',
  pause: 'M8 5v14M16 5v14',
  sound: 'M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12',
  muted: 'M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6',
  graph: 'M2 13h4l3-8 5 14 3-6h5',
  flask: 'M8 3h8M10 3v6l-6 10q-1 2 2 2h12q3 0 2-2L14 9V3M7 15h10',
  code: 'M7 7l-5 5 5 5M17 7l5 5-5 5M14 4l-4 16',
  gauge: 'M4 19a10 10 0 1 1 16 0M12 14l5-6',
  more: 'M7 10l5 5 5-5',
  save: 'M12 3v12M7 10l5 5 5-5M4 16v4h16v-4',
  open: 'M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z',
  link: 'M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2',
  camera: 'M3 8h4l2-3h6l2 3h4v11H3zM9 13a3 3 0 1 0 6 0 3 3 0 1 0-6 0',
  video: 'M3 6h12v12H3zM15 11l6-4v10l-6-4',
  play: 'M7 4l13 8-13 8z',
  step: 'M5 5l10 7-10 7zM19 5v14',
  rewind: 'M11 6l-8 6 8 6zM21 6l-8 6 8 6z',
  undo: 'M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4',
  redo: 'M16 4l5 5-5 5M21 9H9a5.5 5.5 0 0 0 0 11h4',
  machines:
    'M5 12a7 7 0 1 0 14 0 7 7 0 1 0-14 0M12 12v.1M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2',
  select: 'M5 3l14 9-6 1.5 3 6-3 1.5-3-6-5 4z',
  part: 'M3 11h10v10H3zM12 7a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0',
  joint: 'M3 21l6-7M15 13l6 6M8 10a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 10v.1',
  box: 'M4 4h16v16H4z',
  plank: 'M2 16L19 4l3 4L5 20z',
  wheel: 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 12h9',
  shape: 'M4 9l6-6 4 5 7 1-3 11-11 1z',
  hinge: 'M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0M10 12a2 2 0 1 0 4 0 2 2 0 1 0-4 0',
  motor: 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M13 7l-4 5h6l-4 5',
  weld: 'M3 4h12v11H3zM9 9h12v11H9zM12 12v.1',
  pin: 'M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0M9 9l6 6M15 9l-6 6',
  hole: 'M2 12h4M18 12h4M6 8v8M18 8v8M12 5v.1M12 12v.1M12 19v.1',
  size: 'M2 16a3 3 0 1 0 6 0 3 3 0 1 0-6 0M10 12a6 6 0 1 0 12 0 6 6 0 1 0-12 0',
  turnLeft: 'M4 13a8 8 0 1 0 2-6L4 9M4 4v5h5M12 13v.1',
  turnRight: 'M20 13a8 8 0 1 1-2-6l2 2M20 4v5h-5M12 13v.1',
  copy: 'M9 9h12v12H9zM5 15H3V3h12v2',
  delete: 'M4 6h16M9 6V3h6v3M6 6l1 15h10l1-15M10 10v7M14 10v7',
  clear: 'M15 3l-4 9M7 11l9 4-2 6-11-4zM18 20h3',
  reset: 'M20 13a8 8 0 1 1-2-6l2 2M20 4v5h-5',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  wave: 'M2 9q2.5-4 5 0t5 0 5 0 5 0M2 16q2.5-4 5 0t5 0 5 0 5 0',
  smaller: 'M6 12a6 6 0 1 0 12 0 6 6 0 1 0-12 0M10 12h4',
  larger: 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M8 12h8M12 8v8',
  stir: 'M12 12a2 2 0 0 1 4 0 5 5 0 0 1-10 0 7.5 7.5 0 0 1 15 0M3 16a10 10 0 0 0 13 4.5',
  pour: 'M14 3L3 8l3 7 12-2zM20 16v.1M18 20v.1M21.5 21v.1',
  tap: 'M3 8h11a6 6 0 0 1 6 6v1h-5v-1l-1-1H3zM9 8V4M6 4h6M17.5 19v2',
  drain: 'M12 3v9M8 8l4 4 4-4M6 13c-6 3-1 7 6 7s12-4 6-7',
  wall: 'M3 5h18v14H3zM3 12h18M9 5v7M15 12v7',
  spinner: 'M7.5 7.5l9 9M16.5 7.5l-9 9M2 12A10 10 0 0 1 14 2.2M22 12a10 10 0 0 1-12 9.8',
  rope: 'M2 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M18 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M4 8c2 15 14 15 16 0',
  grab: 'M8 13V5M12 11V3M16 11V5M20 8v6a7 7 0 0 1-13 4l-3-5',
  blast: 'M12 2l2 6 6-3-3 6 5 3-6 1 1 6-5-4-5 4 1-6-6-1 5-3-3-6 6 3z',
  erase: 'M9 20l-6-6L14 3l8 8-9 9zM8 9l8 8M13 20h8',
  sand: 'M3 20q5-2 9-10 4 8 9 10zM12 3v.1M12 6.5v.1',
  water: 'M12 3q7 8 7 12a7 6.5 0 0 1-14 0q0-4 7-12z',
  shells: 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M10 8.5h4l2 3.5-2 3.5h-4L8 12zM3 12h5M16 12h5',
  stars: 'M12 3l2.7 6 6.3.7-4.7 4.3 1.3 6.5-5.6-3.3-5.6 3.3L7.7 14 3 9.7 9.3 9z',
  mushrooms: 'M3 13a9 9 0 0 1 18 0zM9 13v5a3 3 0 0 0 6 0v-5M10 8.5v.1M15 9.5v.1',
  freehand: 'M3 17C8 0 11 6 12 12s5 10 9-5',
  straight: 'M4 19L20 5',
  clockwise: 'M4 16a8 8 0 1 1 16-1M16 12l4 4 3-5',
  anticlockwise: 'M20 16a8 8 0 1 0-16-1M8 12l-4 4-3-5',
  bridge: 'M3 6v12M21 6v12M3 9q9 10 18 0',
  swing: 'M4 3h10M9 3l5 11M12 17a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0',
  anything: 'M5 5l14 14M19 5L5 19',
  bodies:
    'M3 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0M15 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0M9 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0',
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('class', 'icon');
  svg.ariaHidden = 'true';
  svg.appendChild(document.createElementNS(svg.namespaceURI, 'path')).setAttribute('d', PATHS[name]);
  return svg;
}
