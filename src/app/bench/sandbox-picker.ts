/** The button that opens a saved sandbox for a run to time. */
import { addElement } from '../../dom/elements.ts';
import { readSavedScene, type SavedScene } from '../../measure/index.ts';
import { blame, checkSandboxSize } from '../../scenes/index.ts';
import { ANY_FILE, addFilePicker } from '../disk.ts';

/** Only a world can judge the snapshot in a file, so one is made and thrown away. */
async function read(file: File): Promise<SavedScene> {
  checkSandboxSize(file.size);
  const saved = readSavedScene(new Uint8Array(await file.arrayBuffer()));
  (await saved.create({ threads: 1 })).dispose();
  return saved;
}

/** A file that is refused leaves the one before in place. */
export function addSandboxPicker(parent: HTMLElement, opened: (saved: SavedScene) => void): void {
  const button = addElement(parent, 'button', 'button', 'Time a saved sandbox…');
  const message = addElement(parent, 'div', 'baseline');
  let latest: File | undefined;
  const open = async (file: File): Promise<void> => {
    latest = file;
    const outcome = await read(file).catch((error) => blame(file.name, error));
    if (file !== latest) return;
    message.replaceChildren();
    if (outcome instanceof Error) addElement(message, 'p', 'invalid', outcome.message).role = 'alert';
    else opened(outcome);
  };
  button.addEventListener('click', addFilePicker(parent, open, ANY_FILE));
}
