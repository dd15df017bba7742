import { existsSync } from 'node:fs';
import { lstat, mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { openCommands } from '../../native/portable/commands.ts';
import { disk } from '../../native/portable/disk.ts';
import { updateSettings } from '../library/settings.ts';
import { serve } from './server.ts';

let root, home, folder, client, close;

const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
const allow = (...allow) => updateSettings(home, { mcp: { allow, folders: [folder] } });

beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), 'reprise-mcp-'));
  folder = join(root, 'named');
  home = join(folder, 'home');
  await mkdir(home, { recursive: true });
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  close = await serve(theirs, {
    engine: { desktop: { windows: {}, commands: openCommands(), disk } },
    home,
    flags: { allow: [], folders: [] },
  });
  client = new Client({ name: 'test', version: '1' });
  await client.connect(ours);
});
afterEach(async () => {
  await close();
  await rm(root, { recursive: true });
});

test('all the tools are listed', async () => {
  expect((await client.listTools()).tools.map(({ name }) => name).join(' ')).toBe(
    'desktop vision app window run_actions start_workflow workflow input clipboard browser file system resources',
  );
});

test.each([
  ['run_actions', undefined, 'act'],
  ['start_workflow', undefined, 'act'],
  ['window', 'minimize', 'act'],
  ['app', 'launch', 'act'],
  ['browser', 'navigate', 'act'],
  ['input', 'type', 'input'],
  ['input', 'click', 'input,guessed'],
  ['clipboard', 'read', 'clipboard'],
  ['file', 'read', 'files'],
  ['system', 'exec', 'shell'],
  ['system', 'kill_process', 'shell'],
])('%s %s is refused by default, by the name of its switch, and logged', async (tool, action, switches) => {
  const { error } = await call(tool, { action });
  expect(error).toMatchObject({ code: 'NOT_ALLOWED', switches: switches.split(',') });
  expect(error.message).toContain(`--allow ${switches}`);
  expect(await readFile(join(home, 'logs', 'mcp.jsonl'), 'utf8')).toContain(`"tool":"${tool}","outcome":"NOT_ALLOWED"`);
});

test.each([
  ['- do: { type: Exec, command: echo }', 'shell'],
  ['- Type ${TOKEN} into the "Note" field', 'secrets'],
  ["- do: { type: SetValue, selector: '>> edit', value: '{env.My-Token}' }", 'secrets'],
  ["- assert: { type: EvalCondition, expr: \"'{env.TOKEN}' == 'a'\" }", 'secrets'],
  ['- Click the guessed point 5,5', 'guessed'],
])('a flow with %s is no way round a switch', async (step, needed) => {
  await allow('act');
  const { error } = await call('workflow', {
    action: 'save',
    name: 'A',
    yaml: `name: A\nwindow: B\nsteps:\n${step}\n`,
  });
  expect(error.switches).toContain(needed);
});

test('a command sees the environment only with the secrets switch', async () => {
  vi.stubEnv('LEDGER_TOKEN', 'tulip-99');
  const command = `"${process.execPath}" -p process.env.LEDGER_TOKEN`;
  const printed = async (...switches) => {
    await allow(...switches);
    return (await call('system', { action: 'exec', command })).stdout.trim();
  };
  expect([await printed('shell'), await printed('shell', 'secrets')]).toEqual(['undefined', 'tulip-99']);
});

test("a flow's own secrets are neither shown nor made plain without the secrets switch", async () => {
  await allow('act');
  const flowOf = (params) => `name: A\nwindow: B\nparams: [${params}]\nsteps:\n- Type tulip-99 into the "PIN" field\n`;
  await mkdir(join(home, 'flows'));
  await writeFile(
    join(home, 'flows', 'A.flow.yaml'),
    flowOf('{ name: key, default: aster-42 }') + '- Type ${key} into the "PIN" field',
  );
  await writeFile(join(home, 'flows', 'A.values.yaml'), 'token: lilac-17');
  const { yaml } = await call('workflow', { action: 'read', name: 'A' });
  expect([yaml.includes('"PIN"'), /tulip|aster/.test(yaml)]).toEqual([true, false]);
  const { error } = await call('workflow', { action: 'save', name: 'A', yaml: flowOf('{ name: token }') });
  expect(error.switches).toEqual(['secrets']);
});

test('bad arguments get a structured error', async () => {
  expect((await call('resources', { action: 'read', nme: 'x' })).error.code).toBe('INVALID_ARGS');
  expect((await call('resources', { action: 'constructor' })).error.code).toBe('INVALID_ARGS');
});

test('an example can be read, and lints', async () => {
  const { resources } = await call('resources', { action: 'list' });
  const { text: yaml } = await call('resources', { action: 'read', name: resources[0].name });
  expect(await call('workflow', { action: 'lint', yaml })).toMatchObject({ valid: true });
});

test('files are written, copied, moved, found and deleted', async () => {
  await allow('files');
  await call('file', { action: 'write', path: 'a/one.txt', content: 'Müller' });
  await call('file', { action: 'copy', path: 'a/one.txt', to: 'two.txt' });
  await call('file', { action: 'move', path: 'two.txt', to: 'b/three.txt' });
  await call('file', { action: 'delete', path: 'a', recursive: true });
  expect((await call('file', { action: 'glob', pattern: '**/*.txt' })).paths).toEqual([
    expect.stringContaining('three'),
  ]);
  expect(await call('file', { action: 'read', path: 'b/three.txt' })).toEqual({ content: 'Müller' });
  expect(await call('file', { action: 'stat', path: 'b/three.txt' })).toMatchObject({ kind: 'file', size: 7 });
});

test.each(['../outside.txt', '../named-too/a.txt', 'home/settings.json'])('%s is out of bounds', async (path) => {
  await allow('files');
  expect((await call('file', { action: 'write', path, content: '{}' })).error.code).toBe('NOT_ALLOWED');
  expect(existsSync(join(root, 'outside.txt'))).toBe(false);
});

test.for([
  ['.', 'junction', 'link/outside.txt'],
  ['outside.txt', 'file', 'link'],
])('a link to %s, of type %s, leads nowhere', async ([target, type, path], { skip }) => {
  await allow('files');
  // Windows lets only some users link to a file.
  await symlink(join(root, target), join(folder, 'link'), type).catch((error) => {
    skip(['EPERM', 'ENOTSUP'].includes(error.code), 'This user cannot make such a link.');
    throw error;
  });
  skip(!(await lstat(join(folder, 'link')).catch(() => undefined)), 'This system made no link.');
  expect((await call('file', { action: 'write', path, content: '{}' })).error.code).toBe('NOT_ALLOWED');
  expect(existsSync(join(root, 'outside.txt'))).toBe(false);
});

test('a command runs, is ended at its limit, and obeys SAFE_STOP', { timeout: 60_000 }, async () => {
  await allow('shell');
  const node = (script) => `"${process.execPath}" -e "${script}"`;
  expect(await call('system', { action: 'exec', command: node('console.log(42)') })).toMatchObject({
    code: 0,
    stdout: '42\n',
  });
  const endless = { action: 'exec', command: node('setTimeout(function(){}, 6e5)'), timeoutMs: 50 };
  expect((await call('system', endless)).error.code).toBe('TIMEOUT');
  await writeFile(join(home, 'SAFE_STOP'), '');
  expect((await call('system', { action: 'exec', command: 'echo hello' })).error.code).toBe('STOPPED');
});
