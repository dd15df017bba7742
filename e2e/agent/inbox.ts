import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { TestDesktop } from '../support/desktop.ts';
import { startReprise } from '../support/reprise.ts';
import { until } from '../support/until.ts';

export const csvOf = (orders) =>
  ['Customer;Quantity;Reference', ...orders.map((order) => Object.values(order).join(';')), ''].join('\r\n');

export function inboxOn(desktop: TestDesktop) {
  const folder = join(desktop.folder, 'inbox');
  mkdirSync(folder);
  const namesIn = (name: string) => (existsSync(join(folder, name)) ? readdirSync(join(folder, name)).sort() : []);
  return { folder, namesIn, drop: (name: string, content) => writeFileSync(join(folder, name), content) };
}

/** Starts `reprise agent`. A stand-in for `notify-send` keeps its notices, since these desktops show none. */
export async function startAgent(desktop: TestDesktop) {
  const [bin, log] = [join(desktop.folder, 'bin'), join(desktop.folder, 'notices')];
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, 'notify-send'), `#!/bin/sh\necho "$3. $4" >> "${log}"\n`);
  chmodSync(join(bin, 'notify-send'), 0o755);
  const agent = startReprise(['agent'], { desktop, env: { PATH: bin + delimiter + process.env.PATH } });
  await until('the agent to start', () => {
    if (agent.child.exitCode !== null) throw new Error(agent.output.stderr);
    return /^Running/m.test(agent.output.stderr);
  });
  return { ...agent, notices: () => (existsSync(log) ? readFileSync(log, 'utf8').trimEnd().split('\n') : []) };
}
