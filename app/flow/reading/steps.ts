import { defined } from '../lint/defined.ts';
import type { ActStep, Retry, Step } from '../model.ts';
import { parseSentence } from '../sentences/parse.ts';
import { printAction, printCondition } from '../sentences/print.ts';
import { didYouMean, excerpt } from '../suggest.ts';
import type { YamlMap, YamlNode } from '../yaml/node.ts';
import { peek } from '../yaml/reader.ts';
import type { Fields, YamlReader } from '../yaml/reader.ts';
import { describeLoop, LOOP_KEYS, readEachSource } from './loops.ts';
import { readAction, readCheck, readCondition, readSentenceText } from './sentences.ts';
import type { Context } from './sentences.ts';

const ACT_KEYS = [
  'expect',
  'commit',
  'verify',
  'picture',
  'onto_picture',
  'responds',
  'opens',
  'timeout',
  'precondition',
  'retry',
  'fallback',
  'on_failure',
  'on_success',
] as const;
const ACTION_KEYS = ['do', 'rules', 'action'] as const;
const COMMON_KEYS = ['intent', 'disabled'] as const;
const OUTSIDE_THE_UI = ['assert_sql', 'assert_api', 'assert_spreadsheet', 'assert_no_secret_leak'];

type Base = Pick<Step, 'path' | 'position' | 'disabled'>;
type Read = (node: YamlMap, base: Base, context: Context) => Step | undefined;

export function readRetry(node: YamlNode | undefined, reader: YamlReader): Retry | undefined {
  if (node?.kind === 'text') {
    const count = reader.integer(node, '"retry"', { min: 0, max: 100 });
    return count === undefined ? undefined : { count, delayMs: 0 };
  }
  const fixed = peek(node, 'fixed') && reader.fields(node, '"retry"', ['fixed'])?.get('fixed');
  const fields = reader.fields(fixed ?? node, '"retry"', ['count', 'delay']);
  const count = reader.integer(fields?.need('count'), '"count"', { min: 0, max: 100 });
  return count === undefined ? undefined : { count, delayMs: reader.duration(fields?.get('delay'), '"delay"') ?? 0 };
}

function readSentenceStep(node: YamlNode, base: Base, { reader, app, allowFreeform }: Context): Step | undefined {
  const intent = readSentenceText(node, reader);
  if (intent === undefined) return undefined;

  const parsed = parseSentence(intent, app);
  if (parsed.ok) return { ...base, intent, ...parsed.value };
  if (base.disabled || (parsed.freeform && allowFreeform)) reader.warn(node, parsed.message);
  else reader.error(node, parsed.message);
  return { ...base, intent, kind: 'freeform' };
}

function readActOptions(fields: Pick<Fields<(typeof ACT_KEYS)[number]>, 'get'>, context: Context) {
  const { reader } = context;
  return defined({
    expect: readCheck(fields.get('expect'), context),
    commit: reader.boolean(fields.get('commit'), '"commit"'),
    verify: reader.boolean(fields.get('verify'), '"verify"') || undefined,
    picture: reader.words(fields.get('picture'), '"picture"'),
    ontoPicture: reader.words(fields.get('onto_picture'), '"onto_picture"'),
    responds: reader.boolean(fields.get('responds'), '"responds"'),
    opens: reader.text(fields.get('opens'), '"opens"'),
    timeoutMs: reader.duration(fields.get('timeout'), '"timeout"'),
    precondition: readCondition(fields.get('precondition'), context),
    retry: readRetry(fields.get('retry'), reader),
    fallback: readAction(fields.get('fallback'), context),
    onFailure: reader.choice(fields.get('on_failure'), '"on_failure"', ['abort', 'continue']),
    onSuccess: reader.choice(fields.get('on_success'), '"on_success"', ['continue', 'return_phase']),
  } satisfies Partial<ActStep>);
}

function readLongForm(key: (typeof ACTION_KEYS)[number]): Read {
  return (node, base, context) => {
    const fields = context.reader.fields(node, 'a step', [key, ...ACT_KEYS, ...COMMON_KEYS]);
    const written = fields?.get(key);
    if (!fields || !written) return undefined;
    const options = readActOptions(fields, context);
    if (written.kind === 'map') {
      const action = readAction(written, context);
      return action && { ...base, kind: 'act', intent: printAction(action), action, ...options };
    }
    const step = readSentenceStep(written, base, context);
    if (step?.kind !== 'assert') return step?.kind === 'act' ? { ...step, ...options } : step;
    const misplaced = ACT_KEYS.find((option) => option !== 'timeout' && fields.get(option));
    if (misplaced) context.reader.error(written, `This step is a check, so it takes no "${misplaced}".`);
    return { ...step, check: defined({ ...step.check, timeoutMs: options.timeoutMs ?? step.check.timeoutMs }) };
  };
}

const intentOf = (node: YamlNode | undefined, otherwise: string) =>
  node?.kind === 'text' ? node.text.trim() : otherwise;

const readAssert: Read = (node, base, context) => {
  const fields = context.reader.fields(node, 'an "assert" step', ['assert', 'timeout', ...COMMON_KEYS]);
  const check = readCheck(fields?.get('assert'), context);
  const timeoutMs = context.reader.duration(fields?.get('timeout'), '"timeout"') ?? check?.timeoutMs;
  const intent = intentOf(fields?.get('assert'), check ? printCondition(check.condition) : '');
  return check
    ? { ...base, kind: 'assert', intent, check: defined({ ...check, timeoutMs }) }
    : { ...base, kind: 'freeform', intent };
};

const readManual: Read = (node, base, { reader }) => {
  const intent = reader.words(
    reader.fields(node, 'a "manual" step', ['manual', 'disabled'])?.get('manual'),
    '"manual"',
  );
  return intent === undefined ? undefined : { ...base, kind: 'manual', intent };
};

const readScreenshot: Read = (node, base, { reader }) => {
  const body = reader
    .fields(node, 'an "assert_screenshot" step', ['assert_screenshot', ...COMMON_KEYS])
    ?.get('assert_screenshot');
  const fields =
    body?.kind === 'text' ? undefined : reader.fields(body, '"assert_screenshot"', ['name', 'mask', 'threshold']);
  // The name becomes a file's name.
  const name = reader.scalar(
    fields ? fields.need('name') : body,
    '"name"',
    'letters, digits, spaces, "-", "_" and "."',
    (text) => (/^[\p{L}\d_][\p{L}\d_. -]{0,99}$/u.test(text) ? text : undefined),
  );
  const mask = reader.list(fields?.get('mask'), '"mask"', (item) => reader.words(item, 'A label'));
  const threshold = reader.number(fields?.get('threshold'), '"threshold"', { min: 0, max: 1 }) ?? 0;
  return name === undefined
    ? undefined
    : { ...base, kind: 'screenshot', intent: `The window looks like "${name}"`, name, mask, threshold };
};

const readWhen: Read = (node, base, context) => {
  const fields = context.reader.fields(node, 'a "when" block', ['when', 'steps', 'else', ...COMMON_KEYS]);
  const condition = readCondition(fields?.get('when'), context);
  const steps = readSteps(fields?.need('steps'), `${base.path}.steps`, context);
  const otherwise = fields?.get('else') && readSteps(fields.get('else'), `${base.path}.else`, context);
  return (
    condition &&
    defined({ ...base, kind: 'when', intent: `When ${printCondition(condition)}`, condition, steps, otherwise })
  );
};

const readIn: Read = (node, base, context) => {
  const fields = context.reader.fields(node, 'an "in" block', ['in', 'steps', ...COMMON_KEYS]);
  const surface = context.reader.words(fields?.get('in'), '"in"');
  const steps = readSteps(fields?.need('steps'), `${base.path}.steps`, context);
  return surface === undefined ? undefined : { ...base, kind: 'in', intent: `In ${surface}`, surface, steps };
};

const readRepeat: Read = (node, base, context) => {
  const { reader } = context;
  const body = reader.fields(node, 'a "repeat" block', ['repeat', ...COMMON_KEYS])?.get('repeat');
  const fields = reader.fields(body, '"repeat"', ['until', 'max', 'steps']);
  const until = readCondition(fields?.need('until'), context);
  const max = reader.integer(fields?.need('max'), '"max"', { min: 1, max: 100_000 });
  const steps = readSteps(fields?.need('steps'), `${base.path}.steps`, context);
  return until && max
    ? { ...base, kind: 'repeat', intent: `Repeat until ${printCondition(until)}`, until, max, steps }
    : undefined;
};

const readForeach: Read = (node, base, context) => {
  const { reader } = context;
  const body = reader.fields(node, 'a "foreach" block', ['foreach', ...COMMON_KEYS])?.get('foreach');
  const fields = reader.fields(body, '"foreach"', LOOP_KEYS);
  const source = fields && readEachSource(fields, reader);
  const steps = readSteps(fields?.need('steps'), `${base.path}.steps`, context);
  return source && { ...base, kind: 'foreach', intent: describeLoop(source), ...source, steps };
};

/** The key that says what kind of step a map is. */
const SHAPES = new Map<string, Read>([
  ...ACTION_KEYS.map((key) => [key, readLongForm(key)] as const),
  ['assert', readAssert],
  ['assert_screenshot', readScreenshot],
  ['manual', readManual],
  ['when', readWhen],
  ['in', readIn],
  ['repeat', readRepeat],
  ['foreach', readForeach],
]);

export const STEP_KEYS: readonly string[] = [
  ...SHAPES.keys(),
  ...ACT_KEYS,
  ...COMMON_KEYS,
  ...LOOP_KEYS,
  'else',
  'until',
  'max',
];

function refuseShape(node: YamlMap, reader: YamlReader): undefined {
  const known: readonly string[] = [...ACT_KEYS, ...COMMON_KEYS, 'steps'];
  const key = [...node.entries.values()].find((entry) => !known.includes(entry.key.text))?.key;
  const shapes = `A step is a sentence, or has one of the keys ${[...SHAPES.keys()].join(', ')}.`;
  if (!key) return reader.error(node, `This step does not say what to do. ${shapes}`);
  if (OUTSIDE_THE_UI.includes(key.text))
    return reader.error(key, `"${key.text}" is not supported: Reprise checks only what is on the screen.`);
  if (key.text.includes(' '))
    return reader.error(key, 'YAML splits this step at ": ". Put single quotes around the whole sentence.');
  return reader.error(
    key,
    `Unknown key "${excerpt(key.text)}" in a step.${didYouMean(key.text, SHAPES.keys()) || ` ${shapes}`}`,
  );
}

function readStep(node: YamlNode, path: string, context: Context): Step | undefined {
  const { reader } = context;
  const base = defined({
    path,
    position: node.position,
    disabled: reader.boolean(peek(node, 'disabled'), '"disabled"') || undefined,
  });
  if (node.kind !== 'map') return readSentenceStep(node, base, context);
  const read = [...SHAPES].find(([key]) => peek(node, key))?.[1];
  const step = read ? read(node, base, context) : refuseShape(node, reader);
  const intent = reader.words(peek(node, 'intent'), '"intent"');
  return step && intent && step.kind !== 'freeform' ? { ...step, intent } : step;
}

export function readSteps(node: YamlNode | undefined, path: string, context: Context): Step[] {
  return context.reader.list(node, `"${path.split('.').at(-1)}"`, (item, index) =>
    readStep(item, `${path}.${index}`, context),
  );
}
