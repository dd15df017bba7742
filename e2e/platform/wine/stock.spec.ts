import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { person } from '../../support/person.ts';
import { until } from '../../support/until.ts';
import { record, reprise } from './command.ts';
import { compile } from './compile.ts';
import { expect, test } from './test.ts';
import { windowsPath } from './wine.ts';

const THEMED = `<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0"><dependency><dependentAssembly>
<assemblyIdentity type="win32" name="Microsoft.Windows.Common-Controls" version="6.0.0.0" processorArchitecture="*"
publicKeyToken="6595b64144ccf1df" language="*"/></dependentAssembly></dependency></assembly>`;

function stockProgram({ desktop, wine }, isThemed: boolean) {
  const { folder } = desktop;
  const program = compile('stock', folder, ['-lgdi32', '-lcomctl32', '-lcomdlg32']);
  if (isThemed) writeFileSync(`${program}.manifest`, THEMED);
  mkdirSync(join(folder, 'notes'));
  for (const name of ['note-71.txt', 'note-72.txt']) writeFileSync(join(folder, 'notes', name), '');
  const linesOf = (name: string) =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8').split('\n').slice(0, -1) : [];
  const where = (name: string) =>
    until(name, () => {
      const [, x, y] =
        linesOf('layout')
          .find((line) => line.startsWith(`${name}\t`))
          ?.split('\t') ?? [];
      return x && { x: Number(x), y: Number(y) };
    });
  async function open(x: number, y: number, busyMs = 0) {
    rmSync(join(folder, 'layout'), { force: true });
    const running = wine.start(windowsPath(program), [windowsPath(folder), ...[x, y, busyMs].map(String)]);
    await where('save');
    await desktop.run('xdotool', ['windowactivate', '--sync', String(await desktop.waitForWindow('Stock booking'))]);
    return () =>
      person(desktop)
        .press('alt+F4')
        .then(() => running.ended);
  }
  return { open, where, bookings: () => linesOf('record') };
}

for (const look of ['themed', 'classic']) {
  test(`${look} Win32 controls are recorded with a paste, replayed, run for a sheet, and exported`, async ({
    desktop,
    wine,
    machine,
  }, info) => {
    const stock = stockProgram({ desktop, wine }, look === 'themed');
    const [flow, sheet, report, word] = ['stock.flow.yaml', 'rows.csv', 'run.html', 'stock.docx'].map((name) =>
      join(desktop.folder, name),
    );
    const user = person(desktop, 'clerk');
    const click = async (...names: string[]) => {
      for (const name of names) await user.click(await stock.where(name));
    };
    await machine.engine.desktop.clipboard.write('48');
    const close = await stock.open(200, 150);
    await record(wine, desktop, 'Stock booking', flow, async () => {
      await click('A-1140', 'quantity');
      await user.press('ctrl+v');
      await click('unit', 'Pallets', 'Storage', 'expander', 'Mezzanine', 'attach');
      const open = await stock.where('open');
      await user.move(open);
      await user.type('note-71.txt');
      await user.click(open);
      await click('save');
      await expect.poll(stock.bookings).toHaveLength(1);
    });
    await info.attach('flow', { path: flow });
    const [shown] = stock.bookings();
    expect(shown).toBe('A-1140|48|Pallets|Mezzanine|note-71.txt');
    for (const words of ['into the "Quantity" field', 'Pallets from the "Unit" dropdown', '"Mezzanine"'])
      expect(readFileSync(flow, 'utf8').split('pictures:')[0]).toContain(words);
    await close();
    await machine.engine.desktop.clipboard.write('');

    await stock.open(900, 420);
    const run = await reprise(wine, 'run', windowsPath(flow), '--trace', windowsPath(info.outputPath('run.trace.zip')));
    expect([run.status, stock.bookings()], run.reason).toEqual(['passed', [shown, shown]]);

    writeFileSync(sheet, 'quantity;file_name\r\n7;note-72.txt\r\n1250;note-71.txt\r\n');
    const batch = await reprise(wine, 'run', windowsPath(flow), '--data', windowsPath(sheet));
    expect([batch.status, stock.bookings().slice(2)], JSON.stringify(batch)).toEqual([
      'passed',
      ['A-1140|7|Pallets|Mezzanine|note-72.txt', 'A-1140|1250|Pallets|Mezzanine|note-71.txt'],
    ]);

    await reprise(wine, 'report', run.trace, '--out', windowsPath(report));
    expect(readFileSync(report, 'utf8')).toContain('Mezzanine');
    await reprise(wine, 'export', windowsPath(flow), '--out', windowsPath(word));
    expect(readFileSync(word).includes('word/media/')).toBe(true);
  });
}

test('a program that reads no messages while it saves is waited for', async ({ desktop, wine }) => {
  const stock = stockProgram({ desktop, wine }, true);
  await stock.open(200, 150, 9000);
  const flow = join(desktop.folder, 'slow.flow.yaml');
  const save = { do: 'Press the "Save" button', expect: 'page shows saved within 20s' };
  writeFileSync(
    flow,
    JSON.stringify({ name: 'Slow', window: 'Stock', steps: ['Type 5 into the "Quantity" field', save] }),
  );
  const run = await reprise(wine, 'run', windowsPath(flow));
  expect([run.status, stock.bookings()], run.reason).toEqual(['passed', ['|5|Pieces||']]);
  const report = join(desktop.folder, 'run.html');
  await reprise(wine, 'report', run.trace, '--out', windowsPath(report));
  expect(readFileSync(report, 'utf8').includes('Waiting for the program to respond')).toBe(true);
});
