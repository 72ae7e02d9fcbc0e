/** Progress on standard error: one line that is redrawn on a terminal, and a line for each quarter in a log. */
export function showProgress(label: string): (done: number, total: number) => void {
  const { stderr } = process;
  const stride = stderr.isTTY ? 1 : 25;
  let shown = -1;
  return (done, total) => {
    const percent = Math.floor((100 * done) / total / stride) * stride;
    if (percent === shown) return;
    shown = percent;
    const line = `${label}: ${percent}% of ${total.toLocaleString('en')} steps`;
    if (!stderr.isTTY) return void stderr.write(`${line}\n`);
    stderr.cursorTo(0);
    stderr.clearLine(1);
    if (done < total) stderr.write(line);
  };
}
