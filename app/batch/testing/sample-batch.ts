import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { loadFlowText } from '../../library/flows/flow-file.ts';
import { atStart } from '../../player/run/at-start.ts';
import { play } from '../../player/play.ts';
import { scratchFolder } from '../../trace/testing/sample-run.ts';
import { runBatch } from '../run-batch.ts';
import { FakeProgram } from './fake-program.ts';

export const BARE = `name: Post
window: Desk
params: [{ name: customer, default: Acme }]
steps:
  - Type \${customer} into the "Customer" field
  - Press Tab
  - Press the "Submit" button
  - assert: page shows Saved
`;
export const FLOW = `${BARE}setup: [Press F1]\nreset: [Press F2]\n`;

/** The same with a second parameter. */
export const withParam = (name, flow = FLOW) =>
  flow
    .replace('Acme }', `Acme }, { name: ${name}, default: '1' }`)
    .replace(/ {2}- Press (Tab\n {2}- Press )?the/, `  - Type \${${name}} into the "Other" field\n  - Press the`);

/** A library, a data file whose lines are parted by ` | `, and a program. The caller mocks `play` and `atStart`. */
export function batchOf(lines, flow = FLOW) {
  vi.stubEnv('DISPLAY', '');
  vi.stubEnv('XDG_RUNTIME_DIR', scratchFolder());
  const home = scratchFolder();
  const program = new FakeProgram();
  vi.mocked(play).mockImplementation(program.play);
  vi.mocked(atStart).mockImplementation(program.atStart);
  function write(text, name = 'orders.csv') {
    writeFileSync(join(home, name), text.replaceAll(' | ', '\n'));
    return join(home, name);
  }
  const data = write(lines);
  const run = (mode = 'new', { text = flow, file = 'post.flow.yaml', ...request } = {}) =>
    runBatch({ desktop: {} }, loadFlowText(text, join(home, file)), { home, data, mode, ...request });
  const statuses = async (...args) => (await run(...args)).rows.map(({ status }) => status).join(' ');
  return { home, data, program, write, run, statuses };
}
