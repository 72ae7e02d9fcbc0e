/** Runs the example that the address names in a frame, beside its source. */
import highlighter from 'highlight.js/lib/core';
import css from 'highlight.js/lib/languages/css';
import javascript from 'highlight.js/lib/languages/javascript';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import 'highlight.js/styles/github-dark.css';
import { EXAMPLES } from './list.ts';

const SOURCES = import.meta.glob<string>(['../*/*.{ts,html,css}', '!../gallery/*'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

for (const [name, language] of Object.entries({ css, javascript, typescript, xml }))
  highlighter.registerLanguage(name, language);

const find = (selector: string): HTMLElement => document.querySelector(selector) as HTMLElement;

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  fields: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), fields);
}

function listing(folder: string, file: string): HTMLElement[] {
  const pre = make('pre', {
    textContent: SOURCES[`../${folder}/${file}`],
    className: `language-${file.split('.')[1]}`,
  });
  highlighter.highlightElement(pre);
  return [make('h2', { textContent: file }), pre];
}

/** An example hears keys only while its frame has the focus. */
function focusExample(): void {
  document.querySelector('iframe')?.contentWindow?.focus();
}

function show(): void {
  const example = EXAMPLES.find(({ folder }) => location.hash === `#/${folder}`) ?? EXAMPLES[0];
  const { folder, title, blurb, files } = example;
  document.title = `${title} · Shellstorm examples`;
  for (const [k, link] of links.entries()) link.ariaCurrent = EXAMPLES[k] === example ? 'page' : null;
  // A new frame, as a new address for the old one would add to the browser's history.
  const frame = make('iframe', { src: `${folder}/`, title, onload: focusExample });
  find('.stage').replaceChildren(frame);
  find('h1').textContent = title;
  find('.source p').textContent = blurb;
  find('.alone').setAttribute('href', `${folder}/`);
  find('.files').replaceChildren(...files.flatMap((file) => listing(folder, file)));
  find('.source').scrollTop = 0;
  find('[aria-current]').scrollIntoView({ inline: 'center', block: 'nearest' });
}

function showSource(isShown: boolean): void {
  find('button').ariaPressed = String(isShown);
  find('.source').hidden = !isShown;
}

const links = EXAMPLES.map(({ folder, title }) => make('a', { href: `#/${folder}`, textContent: title }));
find('nav').append(...links);
find('button').addEventListener('click', () => showSource(find('button').ariaPressed !== 'true'));
document.addEventListener('click', ({ detail }) => {
  // A click made with a key has a count of 0. That user keeps their place, and one who selects text can copy it.
  if (detail > 0 && getSelection()?.type !== 'Range') focusExample();
});
window.addEventListener('hashchange', show);
showSource(matchMedia('(min-width: 1100px)').matches);
show();
