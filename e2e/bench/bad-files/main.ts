import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { updateSettings } from '../../../app/library/settings.ts';
import { startDesktop } from '../../support/desktop.ts';
import { doorsOn } from './doors.ts';
import { BAD_FILES } from './files.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' }, 'no-app': { type: 'boolean' } },
});

const desktop = await startDesktop({ width: 1280, height: 800 });
// No file gets as far as a question, so nothing listens at this address.
await updateSettings(desktop.home, { model: { provider: 'openai', address: 'http://127.0.0.1:9/v1', name: 'none' } });
const { doors, close } = await doorsOn(desktop, { withApp: !values['no-app'] });
const table = {};
try {
  for (const [kind, files] of Object.entries(BAD_FILES)) {
    if (positionals.length > 0 && !positionals.includes(kind)) continue;
    for (const [name, { make, heavy }] of Object.entries(files).filter(([name]) => name.includes(values.only))) {
      const file = join(desktop.folder, 'bad');
      await writeFile(file, await make());
      const row = (table[`${kind}, ${heavy ? 'within the limits' : 'to be refused'}`] ??= {
        files: 0,
        tries: 0,
        faults: 0,
        maxCpuMs: 0,
      });
      row.files++;
      for (const [door, open] of Object.entries(doors[kind])) {
        const { cpuMs: ms, refusal, fault = refusal || heavy ? undefined : 'it was accepted' } = await open(file);
        Object.assign(row, {
          tries: row.tries + 1,
          faults: row.faults + (fault ? 1 : 0),
          maxCpuMs: Math.max(row.maxCpuMs, ms),
        });
        const said = fault ? `FAULT: ${fault}` : (refusal ?? 'read');
        console.log(
          `${kind}, ${name}, ${door}, ${ms} ms: ${said.replaceAll(desktop.folder, '').replace(/\s+/g, ' ').slice(0, 150)}`,
        );
        if (fault) process.exitCode = 1;
      }
      await rm(file);
    }
  }
  console.table(table);
} finally {
  await close();
  await desktop.close();
}
