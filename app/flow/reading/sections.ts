import { defined } from '../lint/defined.ts';
import type { Among, Defaults, Handler, Param, Picture, RecordedElement, Redaction } from '../model.ts';
import { excerpt } from '../suggest.ts';
import { nameFromLabel, PARAM_NAME } from '../template.ts';
import type { YamlNode } from '../yaml/node.ts';
import { peek } from '../yaml/reader.ts';
import type { YamlReader } from '../yaml/reader.ts';
import { readAction, readCondition } from './sentences.ts';
import type { Context } from './sentences.ts';
import { readRetry } from './steps.ts';

type Maybe = YamlNode | undefined;

const PNG_SIGNATURE = 'iVBORw0KGg';
const MAX_PICTURE_CHARACTERS = 8 * 2 ** 20;
/** A picture is a target with its surroundings. Even one that fills a 5K screen has fewer. */
const MAX_PICTURE_PIXELS = 16_000_000;

function readParam(node: YamlNode, reader: YamlReader): Param | undefined {
  const fields =
    node.kind === 'text' ? undefined : reader.fields(node, 'a parameter', ['name', 'description', 'default', 'secret']);
  const name = node.kind === 'text' ? node.text : reader.words(fields?.need('name'), '"name"');
  if (name === undefined) return undefined;
  if (!PARAM_NAME.test(name) || name === 'each') {
    return reader.error(
      node,
      `A parameter cannot be called "${excerpt(name)}": use letters, digits and "_", as in "${nameFromLabel(name)}".`,
    );
  }
  const secret = reader.boolean(fields?.get('secret'), '"secret"');
  const written = fields?.get('default');
  if (secret && written)
    reader.error(written, `The secret "${name}" cannot have a default, since anyone can read this file.`);
  const description = reader.text(fields?.get('description'), '"description"');
  return defined({ name, description, default: secret ? undefined : reader.value(written, '"default"'), secret });
}

const MAX_PARAMS = 500;

export function readParams(node: Maybe, reader: YamlReader): Param[] {
  if (node?.kind === 'list' && node.items.length > MAX_PARAMS)
    return reader.error(node, `There are more than ${MAX_PARAMS} parameters, which is the limit.`) ?? [];
  const names = new Set<string>();
  return reader.list(node, '"params"', (item) => {
    const param = readParam(item, reader);
    if (param && names.has(param.name)) return reader.error(item, `The parameter "${param.name}" is declared twice.`);
    if (param) names.add(param.name);
    return param;
  });
}

export function readDefaults(node: Maybe, reader: YamlReader): Defaults {
  const fields = reader.fields(node, '"defaults"', ['timeout', 'retry', 'recovery']);
  const recovery = reader.fields(fields?.get('recovery'), '"recovery"', ['limit']);
  return defined({
    timeoutMs: reader.duration(fields?.get('timeout'), '"timeout"'),
    retry: readRetry(fields?.get('retry'), reader),
    recoveryLimit: reader.integer(recovery?.get('limit'), '"limit"', { min: 0 }),
  });
}

export function readHandlers(node: Maybe, context: Context): Handler[] {
  const { reader } = context;
  const handlers = reader.named(node, '"handlers"', (value, name): Handler | undefined => {
    const fields = reader.fields(value, `the handler "${excerpt(name)}"`, ['trigger', 'actions', 'resume']);
    const trigger = readCondition(fields?.need('trigger'), context);
    const actions = reader.list(fields?.need('actions'), '"actions"', (item) => readAction(item, context));
    const resume = reader.choice(fields?.get('resume'), '"resume"', ['retry_step', 'skip_step', 'fail', 'retry_phase']);
    return trigger && { name, trigger, actions, resume: resume ?? 'retry_step' };
  });
  return Object.values(handlers);
}

/** Numbers written as a list in the order of `names`, or as a map with those keys. */
function readNumbers<const K extends string>(
  node: Maybe,
  what: string,
  names: readonly K[],
  reader: YamlReader,
): Record<K, number> | undefined {
  if (!node) return undefined;
  const fields = node.kind === 'map' ? reader.fields(node, what, names) : undefined;
  const items =
    node.kind === 'list' ? node.items : names.map((name) => fields?.get(name)).filter((item) => item !== undefined);
  if (items.length !== names.length) return reader.error(node, `${what} must be [${names.join(', ')}].`);
  const numbers = items.map((item) => reader.number(item, `Each part of ${what}`, { min: -100_000, max: 100_000 }));
  return numbers.includes(undefined)
    ? undefined
    : (Object.fromEntries(names.map((name, index) => [name, numbers[index]])) as Record<K, number>);
}

const BOX = ['x', 'y', 'width', 'height'] as const;

function readRedaction(node: YamlNode, reader: YamlReader): Redaction | undefined {
  const fields = node.kind === 'text' ? undefined : reader.fields(node, 'a "redact" rule', ['target', 'mode']);
  reader.choice(fields?.get('mode'), '"mode"', ['mask']);
  const target = node.kind === 'text' ? node : fields?.need('target');
  if (!target) return undefined;
  if (peek(target, 'css'))
    return reader.error(target, '"css" targets are for web pages and are not supported. Use "label" or "rect".');
  const kinds =
    target.kind === 'map' ? reader.fields(target, '"target"', ['label', 'automation_id', 'rect']) : undefined;
  if (target.kind === 'map' && target.entries.size !== 1)
    return reader.error(target, '"target" needs one of label, automation_id and rect.');
  const label = reader.words(kinds ? kinds.get('label') : target, '"label"');
  const id = reader.words(kinds?.get('automation_id'), '"automation_id"');
  const rect = kinds?.get('rect');
  const short = peek(rect, 'w') && readNumbers(rect, '"rect"', ['x', 'y', 'w', 'h'], reader);
  const box = short
    ? { x: short.x, y: short.y, width: short.w, height: short.h }
    : readNumbers(rect, '"rect"', BOX, reader);
  return label ? { kind: 'label', label } : id ? { kind: 'id', id } : box && { kind: 'rect', box };
}

export function readRedactions(node: Maybe, reader: YamlReader): Redaction[] {
  return reader.list(node, '"redact"', (item) => readRedaction(item, reader));
}

/** As its header says, so that a small file which unpacks to a huge picture is never decoded. */
function pixelsIn(png: string): number {
  const header = Uint8Array.from(atob(png.slice(0, 32)).padEnd(24, '\0'), (character) => character.charCodeAt(0));
  const view = new DataView(header.buffer);
  return view.getUint32(16) * view.getUint32(20);
}

function readPng(node: Maybe, reader: YamlReader): string | undefined {
  const png = reader.words(node, '"png"')?.replace(/\s+/g, '');
  if (!node || png === undefined) return undefined;
  if (png.length > MAX_PICTURE_CHARACTERS) return reader.error(node, 'This picture is larger than the limit of 8 MB.');
  if (!png.startsWith(PNG_SIGNATURE) || /[^A-Za-z0-9+/]/.test(png.replace(/==?$/, '')) || png.length % 4 !== 0)
    return reader.error(node, 'This picture is damaged: "png" must be a PNG in Base64.');
  return pixelsIn(png) > MAX_PICTURE_PIXELS
    ? reader.error(node, 'This picture is larger than the limit of 16 million pixels.')
    : png;
}

function readElement(node: Maybe, reader: YamlReader): RecordedElement | undefined {
  const fields = reader.fields(node, '"element"', ['role', 'name', 'wordless']);
  const role = reader.words(fields?.need('role'), '"role"');
  const name = reader.words(fields?.need('name'), '"name"');
  const wordless = reader.boolean(fields?.get('wordless'), '"wordless"');
  return role && name ? defined({ role, name, wordless }) : undefined;
}

function readAmong(node: Maybe, reader: YamlReader): Among | undefined {
  const fields = reader.fields(node, '"among"', ['place', 'count', 'beside', 'above']);
  const place = reader.integer(fields?.need('place'), '"place"', { min: 1 });
  const count = reader.integer(fields?.need('count'), '"count"', { min: 1 });
  const texts = (key: 'beside' | 'above') =>
    reader.list(fields?.get(key), `"${key}"`, (item) => reader.text(item, `A text of "${key}"`));
  return place && count ? { place, count, beside: texts('beside'), above: texts('above') } : undefined;
}

export function readPictures(node: Maybe, reader: YamlReader): Record<string, Picture> {
  return reader.named(node, '"pictures"', (value, name) => {
    const fields = reader.fields(value, `the picture "${excerpt(name)}"`, [
      'element',
      'aim',
      'box',
      'origin',
      'window',
      'twins',
      'among',
      'in_dialog',
      'beside_dialog',
      'png',
    ]);
    const aim = readNumbers(fields?.need('aim'), '"aim"', ['x', 'y'], reader);
    const box = readNumbers(fields?.need('box'), '"box"', BOX, reader);
    const origin = readNumbers(fields?.need('origin'), '"origin"', ['x', 'y'], reader);
    const window = readNumbers(fields?.need('window'), '"window"', ['width', 'height'], reader);
    const png = readPng(fields?.need('png'), reader);
    const twins = reader.boolean(fields?.get('twins'), '"twins"');
    const inDialog = reader.boolean(fields?.get('in_dialog'), '"in_dialog"');
    const besideDialog = reader.boolean(fields?.get('beside_dialog'), '"beside_dialog"');
    const element = readElement(fields?.get('element'), reader);
    const among = readAmong(fields?.get('among'), reader);
    return png && aim && box && origin && window
      ? defined({ png, aim, box, origin, window, twins, inDialog, besideDialog, element, among })
      : undefined;
  });
}
