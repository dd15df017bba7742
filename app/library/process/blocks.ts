import { labelFor, piecesOf } from '../../flow/display.ts';
import type { Flow } from '../../flow/model.ts';
import { DEFAULT_TIMEOUT_MS } from '../../flow/model.ts';
import { referencesOf } from '../../flow/references.ts';
import { traitsOf } from '../../flow/traits/table.ts';
import { allSteps } from '../../flow/walk.ts';
import { capitalised, counted } from '../../flow/words.ts';
import { outlineOf } from '../flows/flow-outline.ts';
import type { OutlineSection, OutlineStep } from '../flows/flow-outline.ts';
import type { FlowSummary } from '../flows/flow-summary.ts';
import type { MarkedPicture } from './marked-pictures.ts';
import type { Block, Words } from './model.ts';

export interface DocumentedFlow {
  readonly flow: Flow;
  /** By the path of their steps. */
  readonly pictures: ReadonlyMap<string, MarkedPicture>;
}

/** A workflow's `{param.x}` reads as a sentence's `${x}` does. */
const said = (text: string): Words =>
  piecesOf(text.replace(/\{(?:param|env|output)\.([\w-]+)\}/g, (_, name: string) => `\${${name}}`));
const plain = (text: string): Words => [{ kind: 'text', text }];
const value = (name: string): Words => [{ kind: 'value', text: labelFor(name) }];
const heading = (text: string, level: 1 | 2 = 1): Block => ({ kind: 'heading', level, text });
const text = (words: string): Block => ({ kind: 'text', words: said(words) });

function table(heads: string[], widths: number[], rows: Words[][], none: string): Block {
  return rows.length > 0 ? { kind: 'table', heads, widths, rows } : text(none);
}

function programs({ windows, warnings }: FlowSummary, hooks: readonly string[]): Block[] {
  const uses = [...windows.map((title) => `The window "${title}"`), ...warnings.map((warning) => warning.text)];
  return [heading('Programs'), { kind: 'list', items: [...uses.map(said), ...hooks.map(plain)] }];
}

/** A parameter's usual value is left out: it is the record that the flow was shown on. */
function inputs({ params, secrets, variables }: FlowSummary, flow: Flow, lines: readonly OutlineStep[]): Block[] {
  const numbers = new Map(lines.map(({ path, number }) => [path, number]));
  function row(name: string, note = ''): Words[] {
    const users = allSteps(flow).filter((step) =>
      referencesOf(step).some((part) => part.kind === 'name' && part.name === name),
    );
    return [
      value(name),
      plain([...new Set(users.flatMap(({ path }) => numbers.get(path) ?? []))].join(', ')),
      plain(note),
    ];
  }
  const rows = [
    ...params.map(({ name, description }) => row(name, description)),
    ...secrets.map((name) => row(name, 'A secret. It is not in this document.')),
    ...variables.map((name) => row(name, "Read from the computer's environment. It is not in this document.")),
  ];
  return [
    heading('Inputs'),
    table(['Input', 'Used in step', 'Notes'], [32, 20, 48], rows, 'None. Every run does the same.'),
  ];
}

function outputs(flow: Flow, lines: readonly OutlineStep[]): Block[] {
  const rows = allSteps(flow).flatMap((step) => {
    const line = lines.find(({ path }) => path === step.path);
    if (step.kind !== 'act' || !line) return [];
    const from = plain(`Step ${line.number}`);
    const names = (traitsOf(step.action).remembers ?? []).filter((name) => name !== undefined);
    return step.action.kind === 'save'
      ? [[said(`The file "${step.action.file}"`), from]]
      : names.map((name) => [value(name), from]);
  });
  const handedOn = Object.entries(flow.exports).map(([name, template]) => [value(name), said(template)]);
  const none = 'None besides what is committed, and the record of the run with its pictures.';
  return [heading('Outputs'), table(['Output', 'Comes from'], [65, 35], [...rows, ...handedOn], none)];
}

type Listed = readonly [where: string, line: OutlineStep];

function controls(listed: readonly Listed[]): Block[] {
  const unchecked = 'No check of its own. The run stops if the program refuses it.';
  const commits = listed
    .filter(([, { commits }]) => commits)
    .map(([where, line]) => [plain(where), said(line.text), said(capitalised(line.confirmation ?? unchecked))]);
  const checks = listed.flatMap(([where, { check }]) => (check ? [[plain(where), said(capitalised(check))]] : []));
  return [
    heading('What is committed'),
    table(
      ['Step', 'Action', 'Confirmed when'],
      [14, 43, 43],
      commits,
      'Nothing. No step is known to change a business system.',
    ),
    heading('What is checked'),
    text(
      'Each target is looked for on the screen in every run, and what is typed into a named field is read back before it is committed.',
    ),
    ...(checks.length > 0 ? [table(['Step', 'Check'], [14, 86], checks, '')] : []),
  ];
}

function stepsOf({ steps }: OutlineSection, pictures: DocumentedFlow['pictures']): Block[] {
  return steps.flatMap(({ path, number, depth, text: words, remarks, commits, window }): Block[] => [
    ...(window === undefined ? [] : [{ kind: 'window', words: said(window) } as const]),
    {
      kind: 'step',
      number,
      depth,
      commits,
      words: said(words),
      remarks: remarks.map(said),
      picture: pictures.get(path),
    },
  ]);
}

function onError({ verify, reset, defaults }: Flow): Block[] {
  const seconds = (defaults.timeoutMs ?? DEFAULT_TIMEOUT_MS) / 1000;
  const rules = [
    `If a target is missing or a check fails, Reprise waits up to ${counted(seconds, 'second')}, unless the step sets its own time. It then stops, and keeps pictures of what it saw.`,
    'If the program refuses a commit, the run fails with its message.',
    verify?.length
      ? 'If the program does not confirm a commit, the record is looked up with the steps below. If it is not found, a person decides.'
      : 'If the program does not confirm a commit, the run is marked uncertain. A person looks in the program and decides.',
    'A commit is never sent a second time unless a person says so.',
    reset.length > 0
      ? 'In a batch, the steps below lead back to the starting screen after a row that stopped, and the next row goes on.'
      : 'In a batch, the next row goes on only if the program is on its starting screen. Otherwise the batch stops.',
  ];
  return [heading('What happens on an error'), { kind: 'list', items: rules.map(plain) }];
}

/** What the flow does, for a flow whose author has not said. */
export function purposeOf(flow: Flow, { windows, params }: FlowSummary): string {
  const entered = params.length > 0 ? `, from ${counted(params.length, 'input')}` : '';
  const where = windows.length > 0 ? ` in ${windows.join(' and ')}` : '';
  return flow.description ?? `Carries out the task "${flow.name}"${where}${entered}.`;
}

/** `summary` covers the called flows too. `hooks` are the commands of the flow's suite, in words. */
export function blocksOf(
  own: DocumentedFlow,
  called: readonly DocumentedFlow[],
  summary: FlowSummary,
  hooks: readonly string[],
): Block[] {
  const outline = outlineOf(own.flow);
  const lines = outline.flatMap(({ steps }) => steps);
  const others = called.map((each) => ({ ...each, sections: outlineOf(each.flow) }));
  const listed = (sections: readonly OutlineSection[], lead = '') =>
    sections.flatMap(({ steps }) => steps.map((line): Listed => [lead + (line.number ?? 'Popup'), line]));
  const titled = (sections: readonly OutlineSection[], { pictures }: DocumentedFlow, lead = '') =>
    sections.flatMap((section) => [heading(lead + section.title, 2), ...stepsOf(section, pictures)]);
  const [only, second] = outline.filter(({ isForErrors }) => !isForErrors);

  return [
    ...programs(summary, hooks),
    ...inputs(summary, own.flow, lines),
    ...outputs(own.flow, lines),
    ...controls([...listed(outline), ...others.flatMap(({ flow, sections }) => listed(sections, `${flow.name}, `))]),
    { kind: 'heading', level: 1, text: 'Steps', startsPage: true },
    ...(own.pictures.size > 0
      ? [text('The red box marks where to act. Grey bars and blank areas stand for data, which is hidden.')]
      : []),
    ...(only && !second
      ? stepsOf(only, own.pictures)
      : titled(
          outline.filter(({ isForErrors }) => !isForErrors),
          own,
        )),
    ...others.flatMap((each) => titled(each.sections, each, `The flow "${each.flow.name}": `)),
    ...onError(own.flow),
    ...titled(
      outline.filter(({ isForErrors }) => isForErrors),
      own,
    ),
  ];
}
