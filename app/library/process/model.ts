import type { Piece } from '../../flow/display.ts';
import type { MarkedPicture } from './marked-pictures.ts';

export type Words = readonly Piece[];

export interface StepBlock {
  readonly kind: 'step';
  /** Absent where it is no step of the flow's own, as a popup's answer is not. */
  readonly number?: number;
  readonly depth: number;
  readonly words: Words;
  readonly remarks: readonly Words[];
  readonly commits: boolean;
  readonly picture?: MarkedPicture;
}

export type Block =
  | StepBlock
  | { readonly kind: 'heading'; readonly level: 1 | 2; readonly text: string; readonly startsPage?: boolean }
  /** Names the window of the steps that follow. */
  | { readonly kind: 'window'; readonly words: Words }
  | { readonly kind: 'text'; readonly words: Words }
  | { readonly kind: 'list'; readonly items: readonly Words[] }
  | {
      readonly kind: 'table';
      readonly heads: readonly string[];
      /** In percent. */
      readonly widths: readonly number[];
      readonly rows: readonly (readonly Words[])[];
    };

/** A flow as a document for a person. The page and the Word file are both made from this. */
export interface Process {
  readonly title: string;
  readonly purpose: string;
  readonly author: string;
  readonly date: string;
  readonly version: string;
  readonly blocks: readonly Block[];
}

export const COMMIT_NOTE = 'Commit: this changes the business system, and is sent only once.';

export const factsOf = ({ author, date, version }: Process) =>
  Object.entries({ Author: author, Date: date, Version: version });

export const pictureDescription = ({ number }: StepBlock) => `The window of step ${number}, with its target outlined`;
