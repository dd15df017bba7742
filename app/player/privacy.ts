import { blackOut } from '../desktop/frame.ts';
import type { Frame } from '../desktop/frame.ts';
import { grow, intersection } from '../desktop/geometry.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import type { TreeNode } from '../desktop/tree.ts';
import type { TextLine } from '../sight/text/reading.ts';
import { glyphKey } from '../values/text.ts';

export const HIDDEN = '••••';
/** Anything shorter would blot out ordinary words. It is still hidden where it was typed. */
const SHORTEST_SOUGHT = 3;
/** A line this long that is part of a secret is that secret, half typed or cut off by its field. */
const SHORTEST_FRAGMENT = 5;

/** Knows the run's secrets, and keeps them out of every word and picture that leaves the player. */
export class Privacy {
  private readonly secrets = new Set<string>();
  private readonly readings = new Set<string>();

  conceal(secret: string): void {
    if (secret.length < SHORTEST_SOUGHT) return;
    this.secrets.add(secret);
    this.concealReading(secret);
  }

  /** How a secret was read from the screen, which may differ from how it is spelled. */
  concealReading(text: string): void {
    if (glyphKey(text).length >= SHORTEST_SOUGHT) this.readings.add(glyphKey(text));
  }

  scrub(text: string): string {
    const longestFirst = [...this.secrets].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
  }

  /** Text from the screen, fit to be quoted. */
  quotable(text: string): string {
    return this.betrays(text) ? HIDDEN : text;
  }

  scrubTree(node: TreeNode): TreeNode {
    return {
      ...node,
      name: this.quotable(node.name),
      value: node.value && this.quotable(node.value),
      children: node.children.map((child) => this.scrubTree(child)),
    };
  }

  /** The frame and its text with the boxes, and every line that shows a secret, blacked out. */
  cover(frame: Frame, lines: readonly TextLine[], boxes: readonly FrameBox[]): { frame: Frame; lines: TextLine[] } {
    const covered = [...boxes, ...lines.filter((line) => this.betrays(line.text)).map((line) => grow(line.box, 3))];
    return {
      frame: blackOut(frame, covered),
      lines: lines.filter((line) => !covered.some((box) => intersection(box, line.box))),
    };
  }

  private betrays(text: string): boolean {
    const seen = glyphKey(text);
    return [...this.readings].some(
      (secret) => seen.includes(secret) || (seen.length >= SHORTEST_FRAGMENT && secret.includes(seen)),
    );
  }
}
