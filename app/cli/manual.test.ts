import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import parseArgv from 'string-argv';
import { expect, test, vi } from 'vitest';
import { installedFile } from '../desktop/installation.ts';
import { readFlow } from '../flow/read.ts';
import { defineCommands } from './command-list.ts';

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(installedFile('docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];

const textOf = (page) => readFileSync(installedFile(page), 'utf8');
const found = (pattern) => PAGES.flatMap((page) => [...textOf(page).matchAll(pattern)].map(([, text]) => [page, text]));
const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link in the manual leads to a file, and to a heading in it', () => {
  const links = found(/\]\((?!https?:)([^)\s]+)\)/g);
  const broken = links.filter(([page, link]) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(installedFile(target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect([links.length > 100, broken]).toEqual([true, []]);
});

test('the README lists every page', () => {
  expect(PAGES.slice(1).filter((page) => !textOf('README.md').includes(page.replaceAll('\\', '/')))).toEqual([]);
});

test.each(found(/^ *(?:\$ |npx )?reprise (.*?)(?: +#.*)?$/gm))('%s: reprise %s', async (_, line) => {
  vi.stubEnv('REPRISE_HUB_DATABASE', 'postgres://localhost/reprise');
  const args = parseArgv(line.replace(/\[(--[^\]]*)\]/g, '$1'));
  const program = new Command().exitOverride().hook('preAction', () => Promise.reject(new Error('Accepted')));
  await defineCommands(program, args[0]);
  await expect(program.parseAsync(args, { from: 'user' })).rejects.toThrow('Accepted');
});

const AROUND = 'name: Example\nwindow: Desk\n';
const asFlow = (yaml) =>
  /^name:/m.test(yaml)
    ? yaml
    : yaml.startsWith('steps:')
      ? AROUND + yaml
      : `${AROUND}steps:\n${yaml.startsWith('-') ? '' : '- Press Tab\n'}${yaml}`;

// The step reference is checked as one flow, beside the reader.
const examples = found(/^```yaml\n([^]*?)^```/gm).filter(
  ([page, yaml]) => !page.endsWith('steps.md') && !yaml.startsWith('among:'),
);

test.each(examples)('%s has a flow that can be read (%#)', (_, yaml) => {
  expect(readFlow(asFlow(yaml)).findings.filter(({ severity }) => severity === 'error')).toEqual([]);
});
