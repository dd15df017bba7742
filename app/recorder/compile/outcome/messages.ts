import { toScreenBox } from '../../../desktop/frame.ts';
import { centreOf, contains, union } from '../../../desktop/geometry.ts';
import type { ScreenBox } from '../../../desktop/geometry.ts';
import { areLevel } from '../../../desktop/spans.ts';
import { wordingOfMessage } from '../../../flow/commits/message-wording.ts';
import type { MessageContext, MessageWord } from '../../../flow/commits/message-wording.ts';
import type { Template } from '../../../flow/sentence-model.ts';
import { ANY_TEXT } from '../../../flow/template.ts';
import { findShown } from '../../../locate/text/page-text.ts';
import { inputsOf } from '../../../screen/elements.ts';
import { messagesIn } from '../../../screen/text/messages.ts';
import type { TextLine } from '../../../sight/text/reading.ts';
import { escapeRegExp, hasDigit, wordsOf } from '../../../values/text.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import { echoOf, secretsOf, targetOf, withEchoes } from '../entry.ts';
import type { Entry } from '../entry.ts';
import type { ScreenLine, Seen } from '../screenshot-reader.ts';
import { revealsText } from '../targets/legibility.ts';
import { tellsOutcome } from './phrases.ts';

/** A message is about the last form, and a long recording has many. */
const RECENT_ENTRIES = 60;

/** One thing that the program said, however it wraps. */
export interface Said {
  readonly text: string;
  readonly lines: readonly ScreenLine[];
  readonly box: ScreenBox;
}

/** A message as a check would look for it. */
export interface Worded extends Said {
  readonly wording: Template;
  readonly shot: Screenshot;
}

/** Whether the lower line goes on with the upper one's text, and is not the next item of a list or form. */
function wraps(upper: TextLine, lower: TextLine, widest: number): boolean {
  if (areLevel(upper.box, lower.box)) return false;
  if (/^\p{Ll}/u.test(lower.text)) return true;
  const isFull = upper.box.width + (lower.words[0]?.box.width ?? 0) + upper.box.height > widest;
  const isSameSize = Math.max(upper.box.height, lower.box.height) < 1.45 * Math.min(upper.box.height, lower.box.height);
  return isFull && isSameSize && upper.words.length > 2 && !/^[^:]{1,24}:/.test(lower.text);
}

export function saidIn(lines: readonly ScreenLine[]): Said[] {
  const placed = new Map(lines.map((each) => [each.line, each]));
  return messagesIn([...placed.keys()]).flatMap((message) => {
    const widest = Math.max(...message.lines.map(({ box }) => box.width));
    const runs: ScreenLine[][] = [];
    message.lines.forEach((line, index) => {
      const upper = message.lines[index - 1];
      if (!upper || !wraps(upper, line, widest)) runs.push([]);
      runs.at(-1)!.push(placed.get(line)!);
    });
    return runs.map((run) => ({
      text: run.map(({ line }) => line.text).join(' '),
      lines: run,
      box: run.map(({ box }) => box).reduce(union),
    }));
  });
}

/** The plain values that the entries typed, each once. */
const typedValuesOf = (entries: readonly Entry[]): string[] => [
  ...new Set(entries.flatMap(({ typed, copied = [] }) => (typed && !typed.secret ? typed.text : copied))),
];

const asMessageWord = ({ text, characters }: TextLine['words'][number]): MessageWord => ({
  text,
  unclear: characters.some(
    ({ text: glyph, probability, indistinct }) => !indistinct && probability <= 0.6 && /\p{L}/u.test(glyph),
  ),
});

/** Writes messages down with their changing parts marked. */
export class MessageWriter {
  readonly typed: readonly string[];
  private readonly secrets: readonly string[];
  private readonly context: MessageContext;

  /** `entries` end with the action, and `before` is how the window looked when it began. */
  constructor(
    entries: readonly Entry[],
    private readonly before: Seen,
  ) {
    this.secrets = secretsOf(entries);
    this.typed = typedValuesOf(entries.slice(-RECENT_ENTRIES));
    const { lines } = before.scene;
    const fields = inputsOf(before);
    const held = lines.filter(({ box }) => fields.some((field) => contains(field.box, centreOf(box))));
    const labels = lines.filter(({ text }) => text.endsWith(':'));
    const values = lines.filter(({ box, text }) =>
      labels.some((label) => areLevel(label.box, box) && label.box.x < box.x && !text.endsWith(':')),
    );
    const picked = entries
      .slice(-RECENT_ENTRIES)
      .flatMap(({ action, rowTexts = [] }) => [
        ...(typeof action !== 'string' && action.kind === 'select' ? [action.option] : []),
        ...rowTexts,
      ]);
    const named = entries.slice(-RECENT_ENTRIES).flatMap((entry) => {
      const target = targetOf(entry);
      const headings = target && 'within' in target ? (target.within?.containing ?? []) : [];
      return [
        ...headings.map((text) => ({ text, isData: true })),
        ...(target?.kind === 'label' && target.noun ? [{ text: target.label, isData: false }] : []),
      ];
    });
    this.context = {
      references: new Map(this.typed.map((value, index) => [value, echoOf(index)])),
      data: [...picked, ...[...held, ...values, ...named.filter(({ isData }) => isData)].map(({ text }) => text)],
      labels: [
        ...fields.flatMap(({ label }) => label?.text ?? []),
        ...[...labels, ...named.filter(({ isData }) => !isData)].map(({ text }) => text),
      ],
      tellsOutcome,
    };
  }

  /** Only those whose wording a run's check would find in them. */
  worded(messages: readonly Said[], shot: Screenshot): Worded[] {
    return messages.flatMap((said) => {
      const words = this.withoutSecrets(said.lines.flatMap(({ line }) => line.words.map(asMessageWord)));
      const wording = words && wordingOfMessage(words, this.context);
      const lines = said.lines.map(({ line }) => line);
      return wording && findShown(lines, { parts: this.partsOf(wording) }).length > 0
        ? [{ ...said, wording, shot }]
        : [];
    });
  }

  /** The messages that matched this wording before the action already. */
  shownBefore(wording: Template): Said[] {
    const pattern = new RegExp(
      `(?:^| )${this.partsOf(wording)
        .map((part) => escapeRegExp(wordsOf(part).join(' ')))
        .join('.+')}`,
    );
    const { before } = this;
    return messagesIn(before.scene.lines)
      .filter(({ text }) => pattern.test(wordsOf(text).join(' ')))
      .map(({ text, box }) => ({ text, lines: [], box: toScreenBox(before, box) }));
  }

  private partsOf(wording: Template): string[] {
    return wording.split(ANY_TEXT).map((part) => withEchoes(part, (index) => this.typed[index] ?? ''));
  }

  /** Each word that gives away a secret, or a piece of one, counts as unread. Undefined if the rest still would. */
  private withoutSecrets(words: readonly MessageWord[]): MessageWord[] | undefined {
    const reveals = (text: string) =>
      this.secrets.some(
        (secret) =>
          revealsText(text, secret) ||
          wordsOf(text).some(
            (word) => word.length > (hasDigit(word) ? 2 : 3) && wordsOf(secret).join('').includes(word),
          ),
      );
    const marked = words.map((word) => (reveals(word.text) ? { text: 'xx', unclear: true } : word));
    const rest = marked.map(({ text }) => text).join(' ');
    return this.secrets.some((secret) => revealsText(rest, secret)) ? undefined : marked;
  }
}
