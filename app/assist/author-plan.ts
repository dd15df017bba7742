import * as z from 'zod';
import { parseKeyPress } from '../flow/keys.ts';
import type { SentenceAction, Target } from '../flow/sentence-model.ts';
import { CAPTURE_NAME } from '../flow/template.ts';
import { draftOf } from './drafts.ts';
import type { Draft } from './drafts.ts';
import { choice, quotedReason, refusal } from './scene-question.ts';
import type { ShownScene } from './scene-question.ts';

const MAX_STEPS = 12;
/** None of these leaves the window. */
const KEYS = 'Enter Escape Tab Space ArrowUp ArrowDown ArrowLeft ArrowRight PageUp PageDown Home End'.split(' ');
const ACTIONS = [
  'click',
  'double-click',
  'right-click',
  'hover',
  'type',
  'select',
  'check',
  'uncheck',
  'press',
  'remember',
  'expect',
] as const;

export const AUTHOR_TASK = `You turn one step of a desktop task, given as "step", into actions in the window that is shown.
"type" fills a field with "text", which must be copied from the step, with any \${name} left as it is.
"select" chooses the option "text" in a dropdown. "press" presses the key "text": ${KEYS.join(', ')}.
"remember" stores what an element shows under the name "text", in snake_case. "expect" checks that the window shows "text".
Give at most ${MAX_STEPS} actions, only on what is shown now, and no more than the step asks for.
Set "done" to false if you must see the window again after them. "already" lists what has been done for this step.
If the step cannot be done here, give no actions and set "done" to false. Say why in "reason", in one sentence.`;

export const authorPlan = z.strictObject({
  reason: z.string(),
  steps: z.array(z.strictObject({ action: z.enum(ACTIONS), ...choice, text: z.string().nullable() })),
  done: z.boolean(),
});

type Plan = z.infer<typeof authorPlan>;
type Planned = Plan['steps'][number];

/** A reference that the step does not hold could name any secret of the machine. */
function refuseForeignReferences(text: string, words: string): void {
  const foreign = text.match(/\$\{[^}]*\}?/g)?.find((reference) => !words.includes(reference));
  if (foreign) throw refusal(`The model used ${foreign.slice(0, 60)}, which the step does not mention.`);
}

function actionOn(target: Target, { action }: Planned, text: string, words: string): SentenceAction {
  if (action === 'hover') return { kind: 'hover', target };
  if (action.endsWith('click'))
    return {
      kind: 'click',
      target,
      how: action === 'click' ? 'single' : action === 'right-click' ? 'right' : 'double',
    };
  if (target.kind === 'guessed') throw refusal('A guessed point can only be clicked.');
  if (action === 'select') return { kind: 'select', target, option: text };
  if (action === 'check' || action === 'uncheck') return { kind: 'set-checked', target, checked: action === 'check' };
  if (action === 'remember') {
    if (!CAPTURE_NAME.test(text)) throw refusal('The model gave no usable name for what is to be remembered.');
    return { kind: 'remember', target, name: text };
  }
  if (!words.includes(text)) throw refusal('The model wanted to type text that is not in the step.');
  return { kind: 'fill', target, text };
}

async function draftFor(planned: Planned, words: string, scene: ShownScene): Promise<Draft> {
  const text = planned.text?.trim() ?? '';
  refuseForeignReferences(text, words);
  if (planned.action === 'expect')
    return draftOf({ kind: 'assert', check: { condition: { kind: 'page-shows', text } } });
  if (planned.action === 'press') {
    const key = KEYS.includes(text) ? parseKeyPress(text) : undefined;
    if (!key) throw refusal(`The model may press only ${KEYS.join(', ')}.`);
    return draftOf({ kind: 'act', action: { kind: 'press', ...key } });
  }
  const { target, picture } = await scene.resolve(planned);
  const action = actionOn(target, planned, text, words);
  // What is read differs from day to day, so no picture shows it.
  return draftOf(
    { kind: 'act', action },
    action.kind === 'remember' && target.kind !== 'pictured' ? undefined : picture,
  );
}

/** The whole plan is checked before any of it is tried. `words` are the user's. */
export async function draftsOf({ steps, reason }: Plan, words: string, scene: ShownScene): Promise<Draft[]> {
  if (steps.length === 0) throw refusal(`The model found no way to do this step. It said: ${quotedReason(reason)}`);
  if (steps.length > MAX_STEPS) throw refusal(`The model's plan has more than ${MAX_STEPS} steps.`);
  const drafts: Draft[] = [];
  for (const planned of steps) drafts.push(await draftFor(planned, words, scene));
  return drafts;
}
