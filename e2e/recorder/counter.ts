import { installedFile } from '../../app/desktop/installation.ts';
import { until } from '../support/until.ts';

/** Opens a window that shows this voucher, or else one that posts an entry. */
export async function launchCounter(desktop, title, voucher = '') {
  const { child, output, stop } = desktop.start('wish', [
    installedFile('e2e/recorder/forms/counter.tcl'),
    title,
    voucher,
  ]);
  await desktop.waitForWindow(`^${title}$`);
  const lines = (kind) => output.stdout.split('\n').filter((line) => line.startsWith(kind));
  const where = (name) =>
    until(`${name} to show`, async () => {
      const { length } = lines('answer');
      child.stdin.write(`${name}\n`);
      const [, x, y, width, height] = (await until('an answer', () => lines('answer')[length])).split(' ').map(Number);
      return height > 1 && { x, y, width, height };
    });
  return { where, posted: () => lines('posted'), close: stop };
}
