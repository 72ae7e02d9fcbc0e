/** The bar: the way back to the menu, the game's name and commands, and buttons for the overlay, sound and pause. */
import { addElement } from '../../dom/elements.ts';
import type { Command, Game } from '../../games/game.ts';
import { type IconName, icon } from '../icons.ts';
import type { PageContext } from '../page.ts';

export interface Toolbar {
  readonly backLink: HTMLElement;
  readonly pauseButton: HTMLElement;
  readonly overlayButton: HTMLElement;
  toggleMute(): void;
  /** Call once a frame. */
  update(): void;
}

export interface ToolbarOptions {
  tap(action: string): void;
  /** Whether a command has a button now, and whether that would do anything. */
  offers(command: Command): boolean;
  allows(command: Command): boolean;
  canPause(): boolean;
  /** Gives a key to the game if that is in play and has a use for it, and says whether it did. */
  handOver(event: KeyboardEvent): boolean;
}

/** Takes the focus from whatever control has it, which would take Space and Enter from the game. */
export function releaseFocus(): void {
  if (document.activeElement !== document.body) (document.activeElement as HTMLElement | null)?.blur();
}

export function addToolbar(
  { root, sound, link }: PageContext,
  game: Game,
  { tap, offers, allows, canPause, handOver }: ToolbarOptions,
): Toolbar {
  const addGroup = (className: string): HTMLElement => {
    const group = addElement(root, 'div', `bar ${className}`);
    shareKeys(group, handOver);
    return group;
  };
  const nav = addGroup('nav');
  const backLink = addElement(nav, 'a', 'button');
  backLink.href = link();
  backLink.append(icon('back'));
  addElement(backLink, 'span', '', 'Arcade');
  addElement(nav, 'h1', '', game.title);

  const commandGroup = addGroup('commands');
  const commands = (game.commands ?? [])
    .filter(({ place }) => !place)
    .map((command) => {
      const { action, key, label, when } = command;
      const button = addElement(commandGroup, 'button', 'button');
      addElement(button, 'kbd', 'for-keys', key).ariaHidden = 'true';
      button.append(label);
      button.hidden = when !== undefined;
      button.addEventListener('click', () => tap(action));
      return { button, command };
    });

  const tools = addGroup('tools');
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
  const update = (): void => {
    for (const { button, command } of commands) {
      button.toggleAttribute('hidden', !offers(command));
      showAllowed(button, allows(command));
    }
    showAllowed(pauseButton, canPause());
  };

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
  return { backLink, pauseButton, overlayButton, toggleMute, update };
}

function showAllowed(button: HTMLElement, isAllowed: boolean): void {
  const disabled = isAllowed ? null : 'true';
  if (button.ariaDisabled !== disabled) button.ariaDisabled = disabled;
}

/**
 * A button that was clicked gives up the focus. One that was used by keyboard keeps it, so that it can be used again,
 * until the game is in play and one of its keys is pressed. A key's click has no detail.
 */
function shareKeys(group: HTMLElement, handOver: ToolbarOptions['handOver']): void {
  let isUsed = false;
  group.addEventListener('focusin', () => (isUsed = false));
  group.addEventListener('click', ({ detail }) => {
    isUsed = detail === 0;
    if (!isUsed) releaseFocus();
  });
  group.addEventListener('keydown', (event) => {
    if (!isUsed || event.repeat || !handOver(event)) return;
    event.preventDefault();
    event.stopPropagation();
    releaseFocus();
  });
}
