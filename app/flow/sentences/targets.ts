import { defined } from '../lint/defined.ts';
import type { Noun, Region, Scope, Target } from '../sentence-model.ts';
import { SentenceError } from './cursor.ts';
import type { Cursor } from './cursor.ts';

export const NOUNS: readonly Noun[] = ['button', 'field', 'dropdown', 'checkbox', 'link', 'tab', 'key', 'icon'];
const NOUN_PHRASE = [...NOUNS, 'drop-down', 'check box'].join('|');

function readNoun(cursor: Cursor): Noun | undefined {
  const word = cursor.take(NOUN_PHRASE)?.[0].toLowerCase().replace(/\W/g, '');
  return NOUNS.find((noun) => noun === word);
}

function readLabel(cursor: Cursor): string | undefined {
  return cursor.attempt(() => cursor.quoted() || undefined);
}

function readSection(cursor: Cursor): Scope | undefined {
  const readHeading = () => cursor.attempt(() => cursor.take('under') && readLabel(cursor));
  const containing: string[] = [];
  for (let heading = readHeading(); heading; heading = readHeading()) containing.push(heading);
  return containing.length > 0 ? { kind: 'section', containing } : undefined;
}

function readScope(cursor: Cursor): Scope | undefined {
  const end = cursor.take('(?:in|of|inside) the (first|last) row')?.[1]?.toLowerCase();
  if (end) return { kind: 'row', containing: [], end: end === 'first' ? 'first' : 'last' };
  return cursor.attempt(() => {
    const kind = cursor.take('(?:in|of|inside) the (row|item) containing')?.[1];
    const containing: string[] = [];
    let label = kind && readLabel(cursor);
    while (label) {
      containing.push(label);
      label = cursor.attempt(() => cursor.take('and') && readLabel(cursor));
    }
    return containing.length > 0 ? { kind: kind?.toLowerCase() === 'row' ? 'row' : 'item', containing } : undefined;
  });
}

function readLabelled(cursor: Cursor, usualNoun: Noun | undefined): Target | undefined {
  const place = cursor.take('(\\d{1,6})(?:st|nd|rd|th)')?.[1];
  const ordinal = place === undefined ? undefined : Number(place);
  const isLiteral = cursor.take('literal') !== undefined;
  const label = readLabel(cursor);
  if (label === undefined) return undefined;
  if (ordinal === 0) throw new SentenceError('Counting starts at 1st.');
  if (!isLiteral && label.startsWith('css:'))
    throw new SentenceError(
      '"css:" targets are for web pages, and are not supported. Name the words that the control shows.',
    );
  if (cursor.take('column')) {
    const within = readScope(cursor);
    readNoun(cursor);
    return within && ordinal === undefined ? { kind: 'cell', column: label, within } : undefined;
  }
  const nounBefore = readNoun(cursor);
  const within = readScope(cursor) ?? readSection(cursor);
  const noun = nounBefore ?? readNoun(cursor) ?? usualNoun;
  if (isLiteral || !/^id:./s.test(label)) return defined({ kind: 'label', label, noun, ordinal, within });
  if (ordinal !== undefined || within) throw new SentenceError('An "id:" target takes no ordinal, row or heading.');
  return defined({ kind: 'id', id: label.slice('id:'.length), noun });
}

function readPictured(cursor: Cursor): Target | undefined {
  const noun = cursor.take('pictured') ? readNoun(cursor) : cursor.take('icon') && 'icon';
  return noun && defined({ kind: 'pictured', noun, within: readScope(cursor) ?? readSection(cursor) });
}

function readGuessed(cursor: Cursor): Target | undefined {
  const match = cursor.take('guessed point (-?\\d{1,6}),\\s*(-?\\d{1,6})');
  return match && { kind: 'guessed', x: Number(match[1]), y: Number(match[2]) };
}

function readBareId(cursor: Cursor, noun: Noun): Target | undefined {
  const id = cursor.take(`(\\w[\\w.-]*) ${noun}`)?.[1];
  return id === undefined ? undefined : { kind: 'id', id, noun };
}

export interface TargetOptions {
  /** What the target is when the sentence does not say. */
  readonly noun?: Noun;
  /** Accepts `the total_box field`, with this noun. */
  readonly bareId?: Noun;
}

export function readTarget(cursor: Cursor, { noun, bareId }: TargetOptions = {}): Target | undefined {
  return cursor.attempt(() => {
    const hasArticle = cursor.take('the') !== undefined;
    const labelled = cursor.attempt(() => readLabelled(cursor, noun));
    if (labelled || !hasArticle) return labelled;
    return cursor.attempt(readPictured) ?? readGuessed(cursor) ?? (bareId && readBareId(cursor, bareId));
  });
}

export function readRegion(cursor: Cursor): Region | undefined {
  const scope = cursor.attempt(() => {
    const found = readScope(cursor);
    return found?.kind === 'row' && !found.end ? found : undefined;
  });
  if (scope) return { kind: 'row', containing: scope.containing };
  const area = cursor.take('in the area (\\d{1,6}),\\s*(\\d{1,6}),\\s*(\\d{1,6}),\\s*(\\d{1,6})');
  if (area)
    return { kind: 'rect', x: Number(area[1]), y: Number(area[2]), width: Number(area[3]), height: Number(area[4]) };
  return cursor.attempt(() => {
    const word = cursor.take('(?:above|below|(?:to the )?(?:left|right) of)(?: the)?')?.[0].toLowerCase();
    const side = (['above', 'below', 'left', 'right'] as const).find((name) => word?.includes(name));
    const label = side && readLabel(cursor);
    return side && label ? { kind: 'beside', side, label } : undefined;
  });
}
