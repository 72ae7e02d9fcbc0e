/** The earlier export that a run is compared with: the button that opens it, and what there is to say of it. */
import { addElement } from '../../dom/elements.ts';
import { type BenchmarkResult, listCaveats, RESULT_FORMAT } from '../../measure/index.ts';
import { addFilePicker, readDocument } from '../disk.ts';
import { describeSetUp } from './summary.ts';

const NO_COUNTS =
  "It has no count that held 60 fps to compare with. The command's results have none: give those to shellstorm bench --compare.";

/** A file that is refused leaves the one before in place. */
export function addBaseline(parent: HTMLElement, opened: (old: BenchmarkResult) => void): void {
  const button = addElement(parent, 'button', 'button', 'Compare with an export…');
  const message = addElement(parent, 'div', 'baseline');
  const open = async (file: File): Promise<void> => {
    try {
      const old = await readDocument(RESULT_FORMAT, file);
      const counts = old.scenes.some(
        (scene) => scene.saved || (scene.mostColliding ?? scene.mostDrawn) !== undefined,
      );
      if (!(counts || old.headline)) throw new Error(`${file.name}: ${NO_COUNTS}`);
      message.replaceChildren();
      addElement(message, 'p', '', `${file.name}: ${listCaveats(old, undefined, describeSetUp).join(' ')}`);
      opened(old);
    } catch (error) {
      message.querySelector('.invalid')?.remove();
      addElement(message, 'p', 'invalid', (error as Error).message).role = 'alert';
    }
  };
  button.addEventListener('click', addFilePicker(parent, open));
}
