import { basename, join } from 'node:path';
import { RepriseError } from '../desktop/errors.ts';
import { setStepPicture } from '../flow/edit/sections.ts';
import { insertStep, setSentence } from '../flow/edit/steps.ts';
import type { Flow, Picture, Step } from '../flow/model.ts';
import { same } from '../flow/same.ts';
import { meaningOf } from '../flow/sentences/parse.ts';
import type { Sentence } from '../flow/sentences/parse.ts';
import { printAction, printCheck } from '../flow/sentences/print.ts';
import { allSteps } from '../flow/walk.ts';
import { readFlowText } from '../library/flows/flow-file.ts';
import { History } from '../library/runs/history.ts';
import { revisionOf, Versions } from '../library/flows/versions.ts';
import type { VersionReason } from '../library/flows/versions.ts';
import { writeWhole } from '../trace/files.ts';
import { refusal } from './scene-question.ts';

/** A step that is not in the flow yet. */
export interface Draft {
  readonly sentence: string;
  readonly meaning: Sentence;
  readonly picture?: Picture;
}

/** Refused unless it reads back the same, so that no text from a screen or a model can change what a sentence does. */
export function draftOf(meaning: Sentence, picture?: Picture): Draft {
  const sentence = meaning.kind === 'act' ? printAction(meaning.action) : printCheck(meaning.check);
  if (/\p{Cc}/u.test(sentence) || !same(meaningOf(sentence), meaning))
    throw refusal(`This cannot be written as one step: ${JSON.stringify(sentence.slice(0, 200))}`);
  return { sentence, meaning, picture };
}

export const targetOf = ({ meaning }: Draft) =>
  meaning.kind === 'act' && 'target' in meaning.action ? meaning.action.target : undefined;

export const pathAfter = (path: string, places: number): string =>
  path.replace(/\d+$/, (index) => String(Number(index) + places));

/** The last draft takes the step's place and keeps its check and options. The others go before it. */
export function withDrafts(text: string, path: string, drafts: readonly Draft[]): string {
  return drafts.reduce((before, draft, index) => {
    const [at, target] = [pathAfter(path, index), targetOf(draft)];
    const worded =
      index < drafts.length - 1
        ? insertStep(before, { before: at }, draft.sentence)
        : setSentence(before, at, draft.sentence);
    return draft.picture
      ? setStepPicture(worded, at, draft.picture, target?.kind === 'label' ? target.label : undefined)
      : worded;
  }, text);
}

export const stepAtPath = (flow: Flow | undefined, path: string): Step | undefined =>
  flow && allSteps(flow).find((step) => step.path === path);

/** The path of the last assertion directly after the step, or else its own: a trial ends there. */
export function endOfChecks(flow: Flow, path: string): string {
  const next = stepAtPath(flow, pathAfter(path, 1));
  return next && (next.kind === 'assert' || next.disabled) ? endOfChecks(flow, next.path) : path;
}

/** For a flow of the library these are the versions that the app lists. */
const versionsOf = (home: string, file: string) =>
  new Versions(join(home, 'versions', basename(History.of(home, file).folder)));

export async function saveVersion(home: string, file: string, was: string, text: string, reason: VersionReason) {
  if ((await readFlowText(file)) !== was)
    throw new RepriseError('BUSY', `${file} was changed meanwhile, so nothing was saved.`);
  const versions = versionsOf(home, file);
  await versions.keep(was, 'outside');
  await versions.keep(text, reason);
  await writeWhole(file, text);
}

/** Goes back to the text before the newest change, if that was made for this reason and nothing came after it. */
export async function rollBack(home: string, file: string, reason: VersionReason): Promise<void> {
  const versions = versionsOf(home, file);
  const [[newest, before], text] = await Promise.all([versions.list(), readFlowText(file)]);
  if (newest?.reason !== reason || newest.revision !== revisionOf(text) || !before)
    throw new RepriseError('INVALID_ARGS', `The last change to ${file} was not one of these, so nothing was undone.`);
  await saveVersion(home, file, text, await versions.read(before.id), 'restored');
}
