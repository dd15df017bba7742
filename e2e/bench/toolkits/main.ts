import { copyFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readFlow } from '../../../app/flow/read.ts';
import { installPackages } from '../../../resources/scripts/system-packages.js';
import { onDesktop } from '../../support/desktop.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { recordFlow, reprise } from '../../support/reprise.ts';
import { tally } from '../../support/score.ts';
import { designOf, drifted, STYLES, trapped } from './design.ts';
import type { Design } from './design.ts';
import { openForm } from './form.ts';
import type { Form } from './form.ts';
import { demonstrate, writtenFlow } from './task.ts';

const PACKAGES = [
  ...['python3-tk', 'python3-pyqt5', 'python3-gi', 'gir1.2-gtk-3.0', 'adwaita-icon-theme', 'librsvg2-common'],
  ...['default-jdk', 'fonts-open-sans', 'fonts-cantarell', 'fonts-crosextra-carlito'],
];
const SECRET = 'k7Qz4826';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    forms: { type: 'string', default: '4' },
    flows: { type: 'string', default: 'written,recorded' },
    changes: { type: 'string', default: 'moved,restyled,trapped' },
    desktops: { type: 'string', default: '1' },
    keep: { type: 'string' },
  },
});
const verdicts: Record<string, Record<string, string[]>> = {};
const thrown: string[] = [];

async function withForm<T>(desktop: TestDesktop, design: Design, use: (form: Form) => Promise<T>) {
  const form = await openForm(desktop, design);
  return use(form).finally(form.close);
}

async function record(desktop: TestDesktop, design: Design, file: string, tries = 3) {
  const { fault } = await withForm(desktop, design, async (form) => {
    await recordFlow(desktop, design.words.title, file, () => demonstrate(desktop, form, design));
    return form.score('passed');
  });
  // xdotool now and then loses a letter that is not on the keyboard.
  if (fault && tries > 1) return rm(file).then(() => record(desktop, design, file, tries - 1));
  if (fault) throw new Error(`The demonstration itself ${fault}.`);
}

async function replay(desktop: TestDesktop, design: Design, file: string, name: string) {
  const secrets = readFlow(await readFile(file)).flow?.params.filter(({ secret }) => secret) ?? [];
  const values = secrets.flatMap((param) => ['--var', `${param.name}=${SECRET}`]);
  return withForm(desktop, design, async (form) => {
    const { json } = await reprise(['run', file, '--json', ...values], { desktop });
    const { verdict, fault } = await form.score(json.status);
    if (verdict === (design.isTrap ? 'halted' : 'correct')) return verdict;
    const halt = json.steps?.find(({ reason }) => reason);
    const said = halt ? `${halt.intent}: ${halt.reason}` : JSON.stringify(json.error ?? '');
    const { style, scale, dark } = design.look;
    console.error(
      `${name} (${style}, ${scale}${dark ? ', dark' : ''}): ${verdict}. ${fault || ''} ${json.status}: ${said}`,
    );
    if (options.keep) await desktop.screenshot(join(options.keep, `${name}.png`));
    if (options.keep && json.trace) await copyFile(json.trace, join(options.keep, `${name}.zip`));
    return verdict;
  });
}

async function trial(desktop: TestDesktop, design: Design, flow: string) {
  const name = `${design.toolkit}-${design.seed}-${flow}`;
  const file = join(options.keep ?? desktop.folder, `${name}.flow.yaml`);
  const note = (error: Error) => (thrown.push(`${name}: ${error.message}`), 'halted');
  const made = flow === 'written' ? writeFile(file, writtenFlow(design)) : record(desktop, design, file);
  // A trial that throws is a halt, and a flow that holds the secret is wrong however it plays.
  const fault = await made.then(
    async () => ((await readFile(file, 'utf8')).includes(SECRET) ? 'wrong' : undefined),
    note,
  );
  for (const change of options.changes.split(',')) {
    const changed = change === 'trapped' ? trapped(design) : drifted(design, change as 'moved' | 'restyled');
    const verdict = fault ?? (await replay(desktop, changed, file, `${name}-${change}`).catch(note));
    for (const row of [design.toolkit, 'all']) ((verdicts[row] ??= {})[`${flow}, ${change}`] ??= []).push(verdict);
  }
}

installPackages(PACKAGES);
if (options.keep) await mkdir(options.keep, { recursive: true });
// A toolkit's name stands for several of its forms, and `qt-7` for one.
const seeds = Array.from({ length: Number(options.forms) }, (_, index) => Number(options.seed) + index);
const chosen = (positionals.length > 0 ? positionals : Object.keys(STYLES)).map((name) => name.split('-'));
const designs = chosen.flatMap(([toolkit, seed]) =>
  (seed ? [Number(seed)] : seeds).map((each) => designOf(toolkit, each)),
);
const waiting = options.flows.split(',').flatMap((flow) => designs.map((design) => ({ design, flow })));

async function work(desktop: TestDesktop) {
  for (let next; (next = waiting.shift());) await trial(desktop, next.design, next.flow);
}
await Promise.all(
  Array.from({ length: Number(options.desktops) }, () => onDesktop(work, { width: 1920, height: 1440 })),
);

console.log('Correct / halted / wrong');
const tallied = (columns) =>
  Object.fromEntries(Object.entries<string[]>(columns).map(([name, all]) => [name, tally(all)]));
console.table(Object.fromEntries(Object.entries(verdicts).map(([row, columns]) => [row, tallied(columns)])));
console.log([`Trials that threw: ${thrown.length}`, ...thrown].join('\n'));
