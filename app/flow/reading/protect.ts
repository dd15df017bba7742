import type { Finding } from '../model.ts';
import { LONGEST_SENTENCE, meaningOf } from '../sentences/parse.ts';
import type { Sentence } from '../sentences/parse.ts';
import { excerpt } from '../suggest.ts';

const SECTIONS = new Set(['steps', 'setup', 'verify', 'reset', 'handlers']);
const LISTS_OF_SENTENCES = new Set(['steps', 'else', 'setup', 'verify', 'reset', 'actions']);
const SENTENCE_KEYS = new Set(
  'do rules assert expect when until precondition fallback trigger manual intent opens'.split(' '),
);
const LINE = /^( *)(- +)?(?:([\w-]+):(?:[ \t]+|$))?/;
const STARTS_BLOCK_TEXT = /^[|>][-+\d]*\s*(#|$)/;
/** A flow that was copied from a page or a chat may still stand between these. */
const MARKDOWN_FENCE = /^```(?:ya?ml)?\s*$/i;
const CUT_OR_SPLIT = /[ \t]#|:(\s|$)/;
/** YAML would take the label of `"Total" shows 5` for the whole value. */
const STARTS_WITH_LABEL = /^"[^"\\]+"\s+[a-z]/i;
const MAX_HASHES = 12;

function endsInFreeText(meaning: Sentence | undefined, sentence: string): boolean {
  if (!meaning) return true;
  const said = meaning.kind === 'act' ? meaning.action : meaning.check.condition;
  if (said.kind === 'relates') return said.right !== '' && sentence.endsWith(said.right);
  return 'text' in said && said.text !== '' && sentence.endsWith(said.text);
}

interface Split {
  readonly sentence: string;
  readonly doubt?: Pick<Finding, 'severity' | 'message'> & { readonly offset: number };
}

/** Where the sentence ends and its comment starts. A # inside a label or before a sentence's own ending starts none. */
function splitComment(line: string): Split {
  const hashes = [...line.matchAll(/(?<![ \t])[ \t]+#/g)].slice(0, MAX_HASHES);
  const ends = [...hashes.map(({ index }) => index), line.length];
  const isClosedAt = (end: number) => !endsInFreeText(meaningOf(line.slice(0, end)), line.slice(0, end));
  for (const [place, { index, 0: gap }] of hashes.entries()) {
    const sentence = line.slice(0, index);
    const offset = index + gap.length - 1;
    const after = line.slice(offset + 1);
    if (isClosedAt(index)) return { sentence };
    const isSetApart = gap !== ' #';
    const isSpaced = /^(\s|$)/.test(after);
    const goesOn = ends.slice(place + 1).some(isClosedAt);
    const isInsideQuotes = sentence.split(/["“”„]/).length % 2 === 0;
    if (goesOn ? !isSetApart || !isSpaced || isInsideQuotes : !isSetApart && !isSpaced) continue;
    if (isSetApart && isSpaced && !goesOn) return { sentence };
    const severity = goesOn || /^\s?\d/.test(after) ? 'error' : 'warning';
    const what = severity === 'error' ? 'may be a comment or part of the step' : 'is read as a comment';
    const message = `"#${excerpt(after)}" ${what}. If it is part of the step, put single quotes around the whole sentence; if it is a comment, put it on its own line.`;
    return { sentence, doubt: { severity, message, offset } };
  }
  return { sentence: line };
}

const indentOf = (line: string) => line.search(/\S/);
const isBlank = (line: string) => /^\s*(#|$)/.test(line);

function continuesBelow(lines: readonly string[], index: number, column: number): boolean {
  const next = lines.slice(index + 1, index + 4).find((line) => !isBlank(line));
  return next !== undefined && indentOf(next) > column;
}

/** Word puts no-break spaces into indents and after keys, and lengthens a list's dashes. */
const undoWord = (line: string) =>
  line.replace(/^[ \u00A0]*(?:[-–—][ \u00A0]+)?(?:[\w-]+:[ \u00A0]+)?/, (lead) =>
    lead.replace(/\u00A0/g, ' ').replace(/[–—]/, '-'),
  );

/**
 * Quotes the sentences that YAML would cut at " #" or split at ": ", so that each is read whole.
 * Every line keeps its number, and every sentence its column.
 */
export function protectSentences(source: string): { text: string; findings: Finding[] } {
  const lines = source.split(/\r\n?|\n/).map((line) => (MARKDOWN_FENCE.test(line) ? '' : line));
  const findings: Finding[] = [];
  const parents: { key: string; column: number }[] = [];
  let blockTextAbove = Infinity;
  lines.forEach((written, index) => {
    if (isBlank(written) || indentOf(written) > blockTextAbove) return;
    const line = (lines[index] = undoWord(written));
    const [lead = '', indent = '', dash = '', name] = LINE.exec(line) ?? [];
    const key = name?.toLowerCase();
    const value = line.slice(lead.length).trimEnd();
    const column = indent.length + (key ? dash.length : 0);
    while ((parents.at(-1)?.column ?? -1) >= indent.length + (dash ? 1 : 0)) parents.pop();
    const isSentence = key ? SENTENCE_KEYS.has(key) : dash !== '' && LISTS_OF_SENTENCES.has(parents.at(-1)?.key ?? '');
    if (key) parents.push({ key, column });
    blockTextAbove = STARTS_BLOCK_TEXT.test(value) ? column : Infinity;
    if (!isSentence || !SECTIONS.has(parents[0]?.key ?? '') || value.length > LONGEST_SENTENCE) return;
    const isPlain = /^[^'"{[|>&*!#“‘-]/.test(value);
    const needsQuotes = (text: string) => STARTS_WITH_LABEL.test(text) || (isPlain && CUT_OR_SPLIT.test(text));
    if (!needsQuotes(value) || continuesBelow(lines, index, column)) return;
    const { sentence, doubt } = splitComment(value);
    if (doubt)
      findings.push({
        line: index + 1,
        column: lead.length + doubt.offset + 1,
        severity: doubt.severity,
        message: doubt.message,
      });
    if (needsQuotes(sentence))
      lines[index] = `${lead}'${sentence.replaceAll("'", "''")}'${value.slice(sentence.length)}`;
  });
  return { text: lines.join('\n'), findings };
}
