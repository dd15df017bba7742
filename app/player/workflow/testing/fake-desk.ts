import { basename } from 'node:path';
import { openCommands } from '../../../../native/portable/commands.ts';
import { disk } from '../../../../native/portable/disk.ts';
import { RepriseError } from '../../../desktop/errors.ts';
import { flattenTree } from '../../../desktop/tree.ts';
import { readFlow } from '../../../flow/read.ts';
import { play } from '../../play.ts';

const box = { x: 0, y: 0, width: 400, height: 300 };
export const windowOf = (id, title, more = {}) => ({
  id,
  title,
  process: 'till',
  pid: 7,
  box,
  captionHeight: 0,
  kind: 'main',
  minimized: false,
  ...more,
});

/** A desktop of blank windows, whose trees are plain objects that a test may change. */
export function fakeDesk(windows = [], trees = {}) {
  const desk = {
    windows,
    trees,
    commands: [],
    nodesRead: 0,
    announces: false,
    changed: [],
    onCommand: (_node, _command) => {},
    hung: false,
  };
  const find = (handle) =>
    Object.values(desk.trees)
      .flatMap(flattenTree)
      .find((node) => node.handle === handle);
  const copy = (node, depth) => (
    desk.nodesRead++,
    { ...node, children: depth > 0 ? node.children.map((child) => copy(child, depth - 1)) : [] }
  );
  const data = new Uint8Array(box.width * box.height * 4).fill(255);
  const desktop = {
    hooks: { listen: async () => async () => {} },
    input: { restore: async () => {} },
    commands: openCommands(),
    disk,
    secrets: { available: async () => false },
    screen: {
      displays: async () => [{ box, scale: 1 }],
      capture: async () => ({ ...box, data, origin: box, capturedAt: Date.now() }),
    },
    windows: {
      list: async () => [...desk.windows],
      foreground: async () => desk.windows[0],
      at: async () => desk.windows[0],
      activate: async () => {},
      obstacle: async () => undefined,
    },
    tree: {
      rootOf: async ({ id }) => desk.trees[id]?.handle,
      async read(handle, depth) {
        if (desk.hung) throw new RepriseError('SYSTEM', 'The program is not responding.');
        return find(handle) && copy(find(handle), depth);
      },
      changes: async (_handle, since) =>
        desk.announces ? { revision: desk.changed.length, changed: desk.changed.slice(since) } : undefined,
      async perform(handle, command) {
        const node = find(handle);
        if (!node) return false;
        desk.commands.push(`${command.kind} ${node.id || node.name}`);
        if (command.kind === 'set-value') node.value = command.value;
        desk.onCommand(node, command);
        return true;
      },
    },
  };

  const engine = { desktop, reader: { read: async () => [] } };

  /** `subflows` are workflows by file name. */
  async function run(workflow, { subflows = {}, ...options } = {}) {
    const load = (document) => {
      const { flow, findings } = readFlow(JSON.stringify({ name: 'Test', defaults: { timeout: '50ms' }, ...document }));
      if (!flow) throw new Error(findings.map(({ message }) => message).join('\n'));
      return flow;
    };
    const [events, journal] = [[], []];
    const result = await play(load(workflow), engine, {
      journal: { write: async (entry) => void journal.push(entry) },
      safeStopFile: '/nowhere/SAFE_STOP',
      listener: (event) => events.push(event),
      loadSubflow: async (file) => load(subflows[basename(file)]),
      ...options,
    });
    return { ...result, events, journal };
  }

  return Object.assign(desk, { run, engine });
}

export const step = (action, expect = { type: 'Always' }, more = {}) => ({
  intent: action.type,
  action,
  expect,
  ...more,
});
export const put = (output, expr) => step({ type: 'Eval', key: output, expr, output });
