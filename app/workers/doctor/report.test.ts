import { homedir, hostname, userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reportOf } from './report.ts';

test('a report names no person, computer, folder or other window', () => {
  const title = 'RE: "Salary" of Jo Bloggs - Mail';
  const messages = [
    `The step Press the "Submit" button was blocked. The window "${title}" lies over it. It reads "IBAN DE02".`,
    `Cannot write ${join(homedir(), 'notes.txt')} as ${userInfo().username} on ${hostname()}.`,
  ];
  const findings = messages.map((message) => ({ check: 'input', status: 'failed', message }));
  const report = reportOf({ status: 'failed', findings, titles: [title], home: join(homedir(), 'Reprise') });
  expect(report).toContain(
    'The step Press the "Submit" button was blocked. The window "…" lies over it. It reads "…".',
  );
  expect(report).toContain(`Cannot write ${join('<home>', 'notes.txt')} as <user> on <computer>.`);
});
