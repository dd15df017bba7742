import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDuration, printDuration } from './duration.ts';
import { completeLine } from './edit/completions.ts';
import { EditError, editFlow } from './edit/document.ts';
import { KEY_NAMES, parseKeyPress, printKeyPress } from './keys.ts';
import { printFlow } from './print.ts';
import { readFlow } from './read.ts';
import { parseSentence } from './sentences/parse.ts';
import { printAction, printCheck } from './sentences/print.ts';
import { splitTemplate } from './template.ts';
import { anyFlow, anyText, holds, meaningOfFlow, SEEDED } from './testing/arbitraries.ts';
import { decodeText } from './text-encoding.ts';

const soupOf = (words, gap = '') =>
  fc
    .array(fc.oneof({ weight: 12, arbitrary: fc.constantFrom(...words) }, anyText), { maxLength: 9 })
    .map((chosen) => chosen.join(gap));

const INHERITED = ['constructor', '__proto__', 'toString'];
const STARTS = ['Type', 'Click', 'Press', 'Select', 'Drag', 'Remember', 'Wait until', 'page shows', 'the "A"'];
const WORDS = [
  ...'the "A" “B” "" into from onto field button icon 2nd 0th literal as x_1 is not visible shows and .'.split(' '),
  ...['in the row containing', 'column of', 'at 5%,5%', '3 times', 'within 5s', 'guessed point 1,2', 'left of'],
  ...INHERITED,
];

test('any words are a sentence that prints and means the same again, or are refused with a message', () => {
  holds(fc.tuple(fc.constantFrom(...STARTS), soupOf(WORDS, ' ')), (words) => {
    const parsed = parseSentence(words.join(' '));
    completeLine(`  - ${words.join(' ')}`);
    if (!parsed.ok) return expect(parsed.message).toMatch(/\w/);
    const { action, check } = parsed.value;
    expect(parseSentence(action ? printAction(action) : printCheck(check))).toEqual(parsed);
  });
});

test('a template loses none of its text', () => {
  holds(soupOf(['${', '}', '$', '{', 'each', 'captured.', 'x', '.', '${$}', ...INHERITED]), (template) => {
    const inner = ({ kind, name, key }) =>
      kind === 'name' ? name : kind === 'captured' ? `captured.${name}` : key ? `each.${key}` : 'each';
    const joined = splitTemplate(template).map((part) => part.text ?? `\${${part.source ?? inner(part)}}`);
    // Spaces just inside the braces mean nothing.
    const trimmed = template.replace(/\$\{([^{}]*)\}/g, (_, inner) => `\${${inner.trim()}}`);
    expect(joined.join('')).toBe(trimmed.replaceAll('${$}', '$'));
  });
});

test('any keys that are read print and read back the same', () => {
  holds(
    soupOf(['+', '+', '+', ' ', 'Ctrl', 'strg', 'Mod', 'win', 'a', 'İ', 'ß', ...KEY_NAMES.slice(0, 8), ...INHERITED]),
    (text) => {
      const keys = parseKeyPress(text);
      if (keys) expect(parseKeyPress(printKeyPress(keys))).toEqual(keys);
    },
  );
});

test('a duration is refused, or is one that a timer can take and that printing does not shorten', () => {
  holds(soupOf(['0', '15', '99999999999', ' ', 's', 'ms', 'us', 'minutes', 'd', '.', '-', ...INHERITED]), (text) => {
    const ms = parseDuration(text);
    if (ms === undefined) return;
    expect(ms >= 0 && ms < 2 ** 31).toBe(true);
    expect(parseDuration(printDuration(ms))).toBe(Math.ceil(ms));
  });
});

test('any text comes back from UTF-8 and from UTF-16', () => {
  holds(anyText, (words) => {
    const text = `name: ${words.replaceAll('\0', '')}`;
    const wide = () => Buffer.from(`\ufeff${text}`, 'utf16le');
    expect([Buffer.from(text), wide(), wide().swap16()].map(decodeText)).toEqual([text, text, text]);
  });
});

test('any bytes give a finding', () => {
  holds(fc.uint8Array({ maxLength: 60 }), (bytes) => expect(readFlow(bytes).findings[0].severity).toBe('error'));
});

const YAML = [
  ...['\n', '\n  ', '\n  - ', '\n    ', ': ', '[', ']', '{', '}', ', ', '&a ', '*a', '<<: ', '? ', '|\n    ', '---'],
  ...['do: ', 'when: ', 'steps: ', 'foreach: ', 'params: ', 'phases: ', 'pictures: ', 'Press Tab', ...INHERITED],
];

test('any YAML is a flow or has an error, and an edit of it is made or refused', () => {
  holds(soupOf(YAML), (tail) => {
    const text = `name: A\nwindow: B\nsteps:\n  - ${tail}`;
    const { flow, findings } = readFlow(text);
    expect(findings.some(({ severity }) => severity === 'error')).toBe(flow === undefined);
    try {
      const edited = editFlow(text, () => undefined);
      if (flow) expect(meaningOfFlow(readFlow(edited).flow)).toEqual(meaningOfFlow(flow));
    } catch (error) {
      if (flow || !(error instanceof EditError)) throw error;
    }
  });
});

test('an edit that changes nothing leaves any flow as it was', () => {
  holds(
    anyFlow,
    (flow) => {
      const text = printFlow(flow);
      expect(meaningOfFlow(readFlow(editFlow(text, () => undefined)).partial)).toEqual(meaningOfFlow(flow));
    },
    SEEDED.numRuns / 10,
  );
});
