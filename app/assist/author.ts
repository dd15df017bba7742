import { isNode } from 'yaml';
import { resolve } from 'node:path';
import { RepriseError } from '../desktop/errors.ts';
import { saysItCommits, standingsOf } from '../flow/commits/commits.ts';
import { inputOf } from '../flow/traits/table.ts';
import { editFlow } from '../flow/edit/document.ts';
import { stepAt } from '../flow/edit/step-nodes.ts';
import type { Flow, Picture, Step } from '../flow/model.ts';
import { readFlow } from '../flow/read.ts';
import { allSteps, walkSteps } from '../flow/walk.ts';
import { loadFlowText, readFlowText } from '../library/flows/flow-file.ts';
import type { FinishedRun } from '../library/runs/play-traced.ts';
import { runFlow } from '../library/runs/run-flow.ts';
import type { RunRequest } from '../library/runs/run-flow.ts';
import { namesOf } from '../flow/names.ts';
import { redacted } from '../player/secrets/redaction.ts';
import type { Authoring, Call } from '../player/run/run.ts';
import type { Engine } from '../sight/engine.ts';
import { AUTHOR_TASK, authorPlan, draftsOf } from './author-plan.ts';
import { endOfChecks, pathAfter, saveVersion, stepAtPath, targetOf, withDrafts } from './drafts.ts';
import type { Draft } from './drafts.ts';
import { safeViewOf } from './elements.ts';
import type { Model } from './model/model.ts';
import type { Question } from './model/provider.ts';
import { refusal, ShownScene } from './scene-question.ts';

const MAX_CALLS_A_STEP = 3;

/** The person's say. An answer of false ends the run, with nothing sent or done. */
export interface Consent {
  send(question: Question): Promise<boolean>;
  /** Asked only of a plan that commits or guesses. */
  play(drafts: readonly Draft[], why: string): Promise<boolean>;
}

export interface AuthorRequest extends RunRequest {
  readonly home: string;
  readonly model: Model;
  readonly consent: Consent;
}

export interface Authored extends FinishedRun {
  /** What was tried, held, and is now in the file. */
  readonly saved: readonly { readonly step: string; readonly sentences: readonly string[] }[];
}

const readLeniently = (text: string) => readFlow(text, { allowFreeform: true });

export const unauthoredSteps = ({ setup, steps }: Flow): Step[] =>
  [...walkSteps([...setup, ...steps])].filter(({ kind, disabled }) => kind === 'freeform' && !disabled);

/** The user's words stay, as a comment, since the sentences say only what they came to today. */
function withWordsAbove(text: string, { path, intent }: Step): string {
  return editFlow(text, (root) => {
    const { node } = stepAt(root, path);
    if (isNode(node))
      node.commentBefore = [node.commentBefore, ` ${intent.replace(/\s+/g, ' ')}`].filter(Boolean).join('\n');
  });
}

class Author {
  /** By the path of the step in plain words. A loop's later passes play the same steps. */
  readonly written = new Map<string, { step: Step; drafts: Draft[]; steps: Step[] }>();
  /** The paths of authored steps that count as commits by caution. */
  private readonly mayCommit = new Set<string>();

  constructor(
    private readonly text: string,
    /** Those of the flow being played, which new ones join. */
    private readonly pictures: Record<string, Picture>,
    private readonly request: AuthorRequest,
  ) {}

  async write(step: Step, run: Authoring): Promise<void> {
    const known = this.written.get(step.path);
    if (known) return run.play(known.steps);
    const [drafts, steps] = [[] as Draft[], [] as Step[]];
    for (let round = 1, done = false; !done; round++) {
      const before = steps.length;
      await run.attend(async (call) => {
        if (round > MAX_CALLS_A_STEP) throw refusal(`The model did not finish this step in ${MAX_CALLS_A_STEP} calls.`);
        const plan = await this.ask(call, step, drafts);
        done = plan.done;
        drafts.push(...plan.drafts);
        steps.push(...this.asSteps(step, drafts, done).slice(before));
        await this.seekConsent(plan.drafts, steps.slice(before));
        call.session.stop.forgetTouch();
      });
      await run.play(steps.slice(before));
    }
    this.written.set(step.path, { step, drafts, steps });
  }

  private async ask(call: Call, { intent }: Step, already: readonly Draft[]) {
    const { run, session, win, progress } = call;
    const { model, consent } = this.request;
    const values: Record<string, string> = {};
    // Filling a reference in is what makes its secret known, and so hidden.
    for (const name of new Set([...namesOf(run.flow), ...referencesIn(intent)])) {
      const filled = await run.values.fill(`\${${name}}`).catch(() => undefined);
      if (filled && !filled.secret && referencesIn(intent).includes(name)) values[name] = filled.text;
    }
    const snapshot = await win.settledSnapshot(progress);
    await call.show('before', snapshot);
    const safe = await redacted(run, win, snapshot);
    if (!safe) throw refusal('A hidden field could not be found to black out, so nothing was sent.');
    const { window, captionHeight, overlays } = snapshot;
    const view = await safeViewOf(safe.frame, session.engine.reader, { window, captionHeight, overlays });
    const scene = new ShownScene(session.engine, view, session.options.allowGuessed ?? false, values);
    const facts = { step: intent, already: already.map(({ sentence }) => sentence) };
    const asked = await scene.question(AUTHOR_TASK, facts, model.settings.sendPictures);
    const question = { ...asked, text: session.privacy.scrub(asked.text) };
    if (!(await consent.send(question))) throw refusal('Nothing was sent to the model, since that was not agreed to.');
    progress.log(`Asking ${model.settings.name}`);
    const plan = await model.ask(question, authorPlan, progress.signal).finally(() => session.stop.check());
    return { drafts: await draftsOf(plan, intent, scene), done: plan.done };
  }

  /** The drafts as the saved file would give them, so that what is tried is what is kept. */
  private asSteps({ path }: Step, drafts: readonly Draft[], done: boolean): Step[] {
    // Until the plan is whole, the step's own check and options wait on a copy of the last draft.
    const { flow, findings } = readLeniently(
      withDrafts(this.text, path, done ? drafts : [...drafts, ...drafts.slice(-1)]),
    );
    return drafts.map(({ picture }, index) => {
      const step = stepAtPath(flow, pathAfter(path, index));
      if (!step)
        throw refusal(
          `The plan would leave an error in the flow. ${findings.find(({ severity }) => severity === 'error')?.message}`,
        );
      const own = `${path}.${index}`;
      if (picture) this.pictures[own] = picture;
      const mayCommit = flow && standingsOf(flow).get(step.path) === 'cautious';
      if (mayCommit && step.kind === 'act' && !inputOf(step.action).leadsOn) this.mayCommit.add(own);
      return { ...step, path: own, ...(picture && { picture: own }) };
    });
  }

  private async seekConsent(drafts: readonly Draft[], steps: readonly Step[]): Promise<void> {
    const commit = steps.find((step) => step.kind === 'act' && saysItCommits(step));
    const blind =
      drafts.find((draft) => ['guessed', 'pictured'].includes(targetOf(draft)?.kind ?? ''))?.sentence ??
      steps.find(({ path }) => this.mayCommit.has(path))?.intent;
    const why = commit
      ? `This changes the business system: ${commit.intent}`
      : blind && `Reprise cannot tell what this does: ${blind}`;
    if (why && !(await this.request.consent.play(drafts, why)))
      throw refusal(`${why}. That was not agreed to, so it was not done.`);
  }
}

const referencesIn = (words: string) => [...words.matchAll(/\$\{([A-Za-z_]\w*)\}/g)].map(([, name = '']) => name);

/** Plays the flow as far as its last step in plain words, and saves the sentences for each one that worked. */
export async function authorFlow(engine: Engine, path: string, request: AuthorRequest): Promise<Authored> {
  const { model, consent, ...options } = request;
  const [file, text] = [resolve(path), await readFlowText(path)];
  const { flow = loadFlowText(text, file).flow, findings } = readLeniently(text);
  const last = unauthoredSteps(flow).at(-1);
  if (!last) throw new RepriseError('INVALID_ARGS', `${path} has no step in plain words among "setup" and "steps".`);
  const pictures = { ...flow.pictures };
  const author = new Author(text, pictures, request);
  const finished = await runFlow(
    engine,
    { flow: { ...flow, pictures }, text, findings, file },
    { ...options, to: endOfChecks(flow, last.path), author: (step, run) => author.write(step, run) },
  );

  const order = allSteps(flow).map((step) => step.path);
  const halted = finished.result.steps.find(({ status }) => !['passed', 'skipped', 'pending'].includes(status));
  const haltedAt = order.findIndex((own) => halted?.path === own);
  const held = [...author.written.values()].filter(
    ({ step }) =>
      !halted?.path.startsWith(`${step.path}.`) &&
      (haltedAt < order.indexOf(step.path) || haltedAt > order.indexOf(endOfChecks(flow, step.path))),
  );
  // From the end, so that the paths of the earlier steps still hold.
  const authored = held
    .toSorted((a, b) => order.indexOf(b.step.path) - order.indexOf(a.step.path))
    .reduce((before, { step, drafts }) => withWordsAbove(withDrafts(before, step.path, drafts), step), text);
  if (held.length > 0) await saveVersion(request.home, file, text, authored, 'authored');
  const saved = held.map(({ step, drafts }) => ({
    step: step.intent,
    sentences: drafts.map(({ sentence }) => sentence),
  }));
  return { ...finished, saved };
}
