/** A run as one Markdown table, to paste into an issue or a chat. */
import type { BenchmarkResult } from '../../measure/index.ts';
import { type Cell, describeHeadline, describeRamp, describeSavedRun, nameHeadline } from './summary.ts';

type Row = [name: string, value: string];

/** Names come from the browser and from files, and mustn't end a cell or start markup. */
function escapeCell(text: string): string {
  return text.replace(/[\\|*_`<[]/g, '\\$&').replace(/\s+/g, ' ');
}

function joinCell([figure, detail]: Cell): string {
  return detail ? `${figure} (${detail})` : figure;
}

function listFigures({ headline, scenes }: BenchmarkResult): Row[] {
  const rows: Row[] = [];
  if (headline) {
    rows.push(['Scene', nameHeadline(headline)]);
    for (const [name, cell] of Object.entries(describeHeadline(headline))) rows.push([name, joinCell(cell)]);
  }
  for (const scene of scenes) {
    if (scene.saved) {
      const [step, frames] = describeSavedRun(scene, undefined).map(joinCell);
      rows.push([`${scene.name}: step`, step], [`${scene.name}: frames`, frames]);
    } else {
      rows.push([`${scene.name}: most colliding at 60 fps`, joinCell(describeRamp(scene, 'colliding'))]);
      rows.push([`${scene.name}: most drawn at 60 fps`, joinCell(describeRamp(scene, 'drawn'))]);
    }
  }
  return rows;
}

function listSetUp({ hardware, headline, scenes, date }: BenchmarkResult): Row[] {
  const { platform, cores, memoryGb, runtime, gpu, screen, canvas } = hardware;
  const device = [platform, `${cores} core${cores === 1 ? '' : 's'}`, memoryGb && `${memoryGb} GB`];
  const samples = [headline, ...scenes].flatMap((scene) => scene?.samples ?? []);
  const threads = Math.max(0, ...samples.map((sample) => sample.threads ?? 0));
  const rows: Row[] = [
    ['Device', device.filter(Boolean).join(', ')],
    ['Browser', runtime],
  ];
  if (gpu) rows.push(['Renderer', `${gpu.software ? 'Software: ' : ''}${gpu.name}, ${gpu.feed} feed`]);
  if (screen) rows.push(['Screen', `${screen.width} × ${screen.height}, ${screen.refreshHz} Hz`]);
  if (canvas && scenes.length > 0)
    rows.push(['Pixels of the other scenes', `${canvas.width} × ${canvas.height}`]);
  if (threads > 0) rows.push(['Threads', String(threads)]);
  return [...rows, ['Date', date.slice(0, 10)]];
}

export function formatMarkdown(result: BenchmarkResult): string {
  const verdict: Row[] = result.valid ? [] : [['Invalid run', result.invalidReason ?? 'No reason given']];
  const rows = [
    [`Shellstorm ${result.shellstorm}`, 'Result'],
    ['---', '---'],
    ...verdict,
    ...listFigures(result),
    ...listSetUp(result),
  ];
  return rows.map((cells) => `| ${cells.map(escapeCell).join(' | ')} |\n`).join('');
}
