import { expect, test } from 'vitest';
import { draftsOf } from './author-plan.ts';
import { ShownScene } from './scene-question.ts';
import { fakeEngine, invoiceForm } from './testing/scenes.ts';
import { planned } from './testing/scripted-server.ts';

async function sentenceFor([action, words, text, point], step = 'pay Acme ${sum}', mayGuess = false) {
  const scene = new ShownScene(fakeEngine, await invoiceForm(), mayGuess);
  const element =
    typeof words === 'string' ? scene.elements.findIndex(({ label }) => label?.text === words) + 1 : words;
  const [draft] = await draftsOf(
    { steps: [planned(action, element, text, point)], done: true, reason: '' },
    step,
    scene,
  );
  return draft.sentence;
}

test('a choice among the elements becomes a sentence', async () => {
  expect(await sentenceFor(['type', 'Amount', '${sum}'])).toBe('Type ${sum} into the "Amount" field');
  expect(await sentenceFor(['click', 'View'])).toContain('row containing "INV-2041"');
  expect(await sentenceFor(['click', null, null, { x: 400.4, y: 250 }], '', true)).toContain('guessed point 400,250');
});

test.each([
  [['click', 999], 'not in the list'],
  [['type', 'Amount', '${HOME}'], 'does not mention'],
  [['expect', null, '${HOME}'], 'does not mention'],
  [['type', 'Amount', 'something else'], 'not in the step'],
  [['select', 'Amount', 'one\ntwo'], 'as one step'],
  [['press', null, 'Meta+R'], 'may press only'],
  [['click', null, null, { x: 5, y: 5 }], 'switched off'],
])('%j is refused', async (step, words) => {
  await expect(sentenceFor(step)).rejects.toThrow(words);
});

test('a guessed point stays in the window', async () => {
  await expect(sentenceFor(['click', null, null, { x: 640, y: 5 }], '', true)).rejects.toThrow('outside the window');
});
