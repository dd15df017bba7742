import { blackOut } from '../../desktop/frame.ts';
import type { Frame } from '../../desktop/frame.ts';
import { grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import type { TreeNode } from '../../desktop/tree.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import { HiddenValues, SHORTEST_SOUGHT } from './hidden-values.ts';

export const HIDDEN = '••••';
/** Plain in YAML and in a sentence, so a flow that it is put into still reads. */
export const REDACTED = '(redacted)';
/** A redacted area may hold a whole table. What it showed long ago is no longer sought elsewhere. */
const MAX_READINGS = 200;

const longestFirst = (values: readonly string[]) => [...values].sort((a, b) => b.length - a.length);

/**
 * Knows the run's secrets and the values of its redacted fields, and keeps them out of every word and picture that
 * leaves the player. A redacted value is still read back, and may be one of the run's outputs.
 */
export class Privacy {
  /** The flow's sentences. */
  wording = '';
  private readonly secrets = new HiddenValues(() => this.wording);
  private readonly redacted = new HiddenValues(() => this.wording);
  private readonly readings: string[] = [];
  /** Lines whose share of a value is too small to be known without the next line. */
  private readonly brokenLines = new Set<string>();

  constructor(private readonly onRedacted?: (value: string) => void) {}

  conceal(secret: string): void {
    if (secret.length >= SHORTEST_SOUGHT) this.secrets.add(secret);
  }

  redact(value: string): void {
    if (value.trim() === '' || this.redacted.has(value)) return;
    this.redacted.add(value);
    this.onRedacted?.(value);
  }

  /** What a redacted area shows, which may take in a label that the flow names. */
  redactReading(text: string): void {
    if (this.redacted.has(text) || !/[\p{L}\p{N}]/u.test(text)) return;
    if (this.wording.includes(`"${text.replace(/\s*:$/, '')}"`)) return;
    this.redact(text);
    if (this.readings.push(text) > MAX_READINGS) this.redacted.delete(this.readings.shift()!);
  }

  holdsSecret(text: string): boolean {
    return this.secrets.all.some((secret) => text.includes(secret));
  }

  /** A reason, a sentence or a line of the log. */
  scrub(text: string): string {
    let rest = this.withoutSecrets(text, 'prose');
    for (const value of this.redacted.all) rest = rest.replaceAll(`"${value}"`, `"${REDACTED}"`);
    for (const line of this.brokenLines) rest = rest.replaceAll(`"${line}"`, `"${HIDDEN}"`);
    return this.redacted.hideIn(rest, REDACTED, 'prose');
  }

  /** A value as the run gives it back. */
  scrubOutput(value: string): string {
    return this.withoutSecrets(value, 'data');
  }

  /** A value as it may be traced. */
  scrubValue(value: string): string {
    const rest = this.scrubOutput(value);
    return this.redacted.has(rest) ? REDACTED : this.redacted.hideIn(rest, REDACTED, 'data');
  }

  /** Text from the screen, fit to be quoted. */
  quotable(text: string): string {
    if (this.brokenLines.has(text) || this.withoutSecrets(text, 'prose') !== text) return HIDDEN;
    return this.redacted.has(text) ? REDACTED : this.scrub(text);
  }

  scrubTree(node: TreeNode): TreeNode {
    return {
      ...node,
      name: this.quotable(node.name),
      value: node.value && this.quotable(node.value),
      children: node.children.map((child) => this.scrubTree(child)),
    };
  }

  /** The frame and its text with the boxes, and every line that shows a part of a hidden value, blacked out. */
  cover(frame: Frame, lines: readonly TextLine[], boxes: readonly FrameBox[]): { frame: Frame; lines: TextLine[] } {
    const showing = [...this.secrets.linesShowing(lines), ...this.redacted.linesShowing(lines)];
    for (const { text } of showing) if (this.quotable(text) === text) this.brokenLines.add(text);
    const covered = [...boxes, ...showing.map((line) => grow(line.box, 3))];
    return {
      frame: blackOut(frame, covered),
      lines: lines.filter((line) => !covered.some((box) => intersection(box, line.box))),
    };
  }

  private withoutSecrets(text: string, kind: 'prose' | 'data'): string {
    const rest = longestFirst(this.secrets.all).reduce((left, secret) => left.replaceAll(secret, HIDDEN), text);
    return this.secrets.hideIn(rest, HIDDEN, kind);
  }
}
