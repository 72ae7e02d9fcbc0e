/** The dialog that saves, opens and exports, and the button that stops a video. */
import { addElement } from '../../dom/elements.ts';
import { encodeSandbox, SANDBOX_EXTENSION } from '../../scenes/index.ts';
import { downloadBlob } from '../disk.ts';
import { type IconName, icon } from '../icons.ts';
import type { PageContext } from '../page.ts';
import { MAX_VIDEO_SECONDS, savePicture, saveVideo } from './capture.ts';
import { addDialog, addTitle } from './dialog.ts';
import type { Experiment } from './experiment.ts';
import type { Frame } from './frame.ts';
import './sharing.css';

export interface SharingActions {
  experiment(): Experiment;
  /** The address of the set-up as it is now. */
  address(): string;
  pickFile(): void;
  showLibrary(): void;
  /** Holds the picture at full resolution while `capture` runs. */
  inFull(capture: () => Promise<void>): Promise<void>;
  refuse(cause: unknown): void;
}

export class Sharing {
  private readonly dialog: HTMLDialogElement;
  private readonly stopButton: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly frame: Frame;
  private readonly actions: SharingActions;
  private recording: AbortController | undefined;

  constructor({ root, canvas, onLeave }: PageContext, frame: Frame, actions: SharingActions) {
    this.canvas = canvas;
    this.frame = frame;
    this.actions = actions;
    const dialog = addDialog(root, 'sharing');
    this.dialog = dialog;
    const sheet = addElement(dialog, 'div', '');
    addTitle(dialog, sheet, 'Save and share');
    const add = (symbol: IconName, label: string, note: string, run: () => void | Promise<void>): void => {
      const button = addElement(sheet, 'button', 'button choice');
      button.append(icon(symbol));
      addElement(button, 'strong', '', label);
      addElement(button, 'small', '', note);
      button.addEventListener('click', async () => {
        dialog.close();
        try {
          await run();
        } catch (error) {
          actions.refuse(error);
        }
      });
    };
    add('save', 'Save everything', 'This very moment, as a file', () => this.save());
    add('open', 'Open a file', 'A saved sandbox, or a scene file', actions.pickFile);
    add('machines', 'Machines', 'Six to take apart, and your kept work', actions.showLibrary);
    add('link', 'Copy the address', 'Shares what you drew', () => this.copyAddress());
    add('camera', 'Save a picture', 'What is in view, as a PNG', () =>
      actions.inFull(() => savePicture(canvas, this.name)),
    );
    add('video', 'Record a video', `Up to ${MAX_VIDEO_SECONDS} seconds, while you play`, () =>
      actions.inFull(() => this.record()),
    );

    this.stopButton = addElement(frame.picture, 'button', 'button recording');
    this.stopButton.hidden = true;
    this.stopButton.addEventListener('click', () => this.recording?.abort());
    onLeave(() => this.recording?.abort());
  }

  open(): void {
    this.dialog.showModal();
  }

  private get name(): string {
    const { isBlank, definition } = this.actions.experiment();
    return isBlank ? 'sandbox' : definition.name;
  }

  private save(): void {
    const experiment = this.actions.experiment();
    const bytes = encodeSandbox(experiment.toState());
    downloadBlob(this.name, SANDBOX_EXTENSION.slice(1), new Blob([bytes]));
    experiment.work.markSaved();
    this.frame.remark('Saved.');
  }

  private async copyAddress(): Promise<void> {
    const address = this.actions.address();
    try {
      await navigator.clipboard.writeText(address);
    } catch (cause) {
      throw new Error("The browser won't let this page copy. Copy the address from its address bar.", {
        cause,
      });
    }
    this.frame.remark('Address copied.');
  }

  private async record(): Promise<void> {
    if (this.recording) return;
    const { stopButton } = this;
    this.recording = new AbortController();
    const onTick = (left: number): void => stopButton.replaceChildren(`Stop · ${left} s`);
    onTick(MAX_VIDEO_SECONDS);
    stopButton.hidden = false;
    try {
      await saveVideo(this.canvas, { name: this.name, stop: this.recording.signal, onTick });
    } finally {
      this.recording = undefined;
      stopButton.hidden = true;
    }
  }
}
