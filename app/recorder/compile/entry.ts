import type { ScreenBox } from '../../desktop/geometry.ts';
import type { Check, Picture, Surface } from '../../flow/model.ts';
import type { SentenceAction, Target, Template } from '../../flow/sentence-model.ts';
import { reference } from '../../flow/template.ts';
import type { SafePicture } from '../../screen/pictures/without-data.ts';
import type { PointedTarget } from './targets/aim.ts';
import type { Concern } from './flags.ts';

export interface Typed {
  /** A secret's text stays in memory, only so that it can be kept out of everything else. */
  readonly text: string;
  readonly secret: boolean;
  /** What to call it, where its step has no label. */
  readonly hint?: string;
}

/** One compiled action. Its texts are as they stood on the screen, and become templates in the draft. */
export interface Entry {
  /** Text is an instruction for a manual step. */
  readonly action: SentenceAction | string;
  readonly typed?: Typed;
  readonly picture?: Picture;
  readonly ontoPicture?: Picture;
  readonly safePicture?: SafePicture;
  /** Where it acted. */
  readonly box?: ScreenBox;
  /** A secret may be legible in the box, so later pictures leave it out. */
  readonly exposes?: boolean;
  /** What stood in the target's row, and may be otherwise on another run. */
  readonly rowTexts?: readonly string[];
  /** It only moved the focus, which a step that names its target has no need of. */
  readonly incidental?: boolean;
  /** When a dropdown's list was opened, and when it was picked from. */
  readonly list?: { readonly openedAt: number; readonly pickedAt: number };
  /** The pick went beside those before it, and replaced none. */
  readonly adds?: boolean;
  /** The program answered it with an error, or it put that error away. */
  readonly mistake?: 'refused' | 'dismissed';
  readonly responds?: boolean;
  readonly opens?: string;
  readonly commit?: boolean;
  /** Of a press whose words say nothing: `commit` is set by caution, or is left for the draft to set. */
  readonly effect?: 'unsure' | 'quiet';
  /** The texts of this and of `wait` are templates already. */
  readonly expect?: Check;
  /** What the person waited for before they went on. */
  readonly wait?: Check;
  /** The typed values that those two may repeat. */
  readonly echoes?: readonly string[];
  /** When the message that it expects appeared. */
  readonly answeredAt?: number;
  /** The program said that it went through. */
  readonly succeeded?: boolean;
  /** The program has not answered yet, as far as can be seen. */
  readonly awaits?: 'answer' | 'progress';
  readonly flags?: readonly Concern[];
  /** Nothing is wrong, but the analyst may have meant something else. */
  readonly offer?: Concern;
  /** What a `Remember` read when it was recorded. */
  readonly copied?: string;
  /** Absent for the window that the recording began in. */
  readonly window?: Surface;
  /** What its target was named from, until that is proved. */
  readonly aim?: PointedTarget;
}

/** The first `used` gestures, and what they meant. */
export interface Meaning {
  readonly used: number;
  readonly entries: readonly Entry[];
  /** Why they need no step. */
  readonly dropped?: string;
}

export const dropped = (reason: string, used = 1): Meaning => ({ used, entries: [], dropped: reason });

/** Stands in a check for one of its entry's `echoes`, until the draft has a name for that parameter. */
export const echoOf = (index: number): Template => reference(`typed_${index}`);

export const withEchoes = (template: Template, textFor: (index: number) => string): string =>
  template.replace(/\$\{typed_(\d+)\}/g, (_, index: string) => textFor(Number(index)));

/** A shorter secret would be seen in ordinary words. */
const SHORTEST_SOUGHT = 3;

export function secretsOf(entries: readonly Entry[]): string[] {
  return entries.flatMap(({ typed }) => (typed?.secret && typed.text.length >= SHORTEST_SOUGHT ? [typed.text] : []));
}

export const targetOf = (entry: Entry | undefined): Target | undefined =>
  typeof entry?.action === 'object' && 'target' in entry.action ? entry.action.target : undefined;

export function setsAState({ action, opens }: Entry): boolean {
  return typeof action === 'object' && ['fill', 'select', 'set-checked'].includes(action.kind) && opens === undefined;
}

/** Text that goes to a cell or to no named field is ended by Tab or Enter, which then only moves on. */
export const typesInGrid = (action: SentenceAction): boolean =>
  action.kind === 'type' || (action.kind === 'fill' && action.target.kind === 'cell');
