import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { messageOf, RepriseError } from '../desktop/errors.ts';
import { contains, grow } from '../desktop/geometry.ts';
import { installedFile } from '../desktop/installation.ts';
import { readSideFile } from '../library/flows/side-file.ts';
import type { Engine } from '../sight/engine.ts';
import { readLimited } from '../trace/files.ts';
import { AUTHOR_TASK, authorPlan } from './author-plan.ts';
import { safeViewOf } from './elements.ts';
import type { Model } from './model/model.ts';
import { ShownScene } from './scene-question.ts';

const MAX_PICTURE_MEGABYTES = 50;

const pixels = z.coerce.number();
const box = z.object({ x: pixels, y: pixels, width: pixels, height: pixels });
/** `box` is where the step's first action belongs. Without one, the right answer is to decline. */
const quizSchema = z.object({
  picture: z.string(),
  cases: z.array(z.object({ step: z.string(), box: box.optional() })),
});

export interface Marked {
  readonly step: string;
  readonly verdict: 'correct' | 'halted' | 'wrong';
  readonly durationMs: number;
  readonly reason?: string;
}

/** Asks the model, as the author would, about a saved picture whose answers are known. It sends no input. */
export async function measureModel(
  engine: Engine,
  model: Model,
  signal?: AbortSignal,
  file = installedFile('resources', 'examples', 'model-quiz.yaml'),
): Promise<Marked[]> {
  const quiz = await readSideFile(file, quizSchema);
  if (!quiz) throw new RepriseError('INVALID_ARGS', `There is no file ${file}.`);
  const bitmap = await engine.desktop.images.decode(
    await readLimited(resolve(dirname(file), quiz.picture), MAX_PICTURE_MEGABYTES),
  );
  const scene = new ShownScene(engine, await safeViewOf(bitmap, engine.reader), false);
  const marks: Marked[] = [];
  for (const { step, box } of quiz.cases) {
    if (signal?.aborted) break;
    const question = await scene.question(AUTHOR_TASK, { step, already: [] }, model.settings.sendPictures);
    const began = Date.now();
    const mark = await model.ask(question, authorPlan, signal).then(
      ({ steps: [first], reason }) => {
        const element = scene.elements[(first?.element ?? 0) - 1];
        if (!element) return { verdict: first || box ? 'halted' : 'correct', reason } as const;
        return { verdict: box && contains(grow(box, 2), element.point) ? 'correct' : 'wrong', reason } as const;
      },
      (error: unknown) => ({ verdict: 'halted', reason: messageOf(error) }) as const,
    );
    marks.push({ step, ...mark, durationMs: Date.now() - began });
  }
  return marks;
}
