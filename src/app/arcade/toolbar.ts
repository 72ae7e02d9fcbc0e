/** The way back to the menu, the game's name, and the buttons for pause, sound and the overlay. */
import { addElement } from '../../dom/elements.ts';
import { type IconName, icon } from '../icons.ts';
import type { PageContext } from '../page.ts';

export interface Toolbar {
  readonly pauseButton: HTMLElement;
  readonly overlayButton: HTMLElement;
  toggleMute(): void;
}

export function addToolbar({ root, sound, link }: PageContext, title: string): Toolbar {
  const nav = addElement(root, 'div', 'nav');
  const back = addElement(nav, 'a', 'button');
  back.href = link();
  back.append(icon('back'), 'Arcade');
  addElement(nav, 'h1', '', title);

  const tools = addElement(root, 'div', 'tools');
  // A clicked button would keep the focus, and take Space and Enter from the game.
  tools.addEventListener('mousedown', (event) => event.preventDefault());
  const addTool = (name: IconName, label: string, key: string): HTMLElement => {
    const button = addElement(tools, 'button', 'button');
    button.ariaLabel = label;
    button.title = `${label} (${key})`;
    button.append(icon(name));
    return button;
  };
  const overlayButton = addTool('graph', 'Frame statistics', 'O');
  const muteButton = addTool('sound', 'Mute', 'M');
  const pauseButton = addTool('pause', 'Pause', 'P');

  const showMute = (): void => {
    muteButton.ariaPressed = String(sound.muted);
    muteButton.replaceChildren(icon(sound.muted ? 'muted' : 'sound'));
  };
  const toggleMute = (): void => {
    sound.muted = !sound.muted;
    showMute();
  };
  showMute();
  muteButton.addEventListener('click', toggleMute);
  return { pauseButton, overlayButton, toggleMute };
}
