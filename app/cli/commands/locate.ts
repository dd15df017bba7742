import type { Command } from 'commander';
import { Option } from 'commander';
import { RepriseError } from '../../desktop/errors.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { parseSentence } from '../../flow/sentences/parse.ts';
import type { Sentence } from '../../flow/sentences/parse.ts';
import { locateSentence } from '../../locate/sentence.ts';
import type { Candidate, Located, Source } from '../../locate/place.ts';
import { readScene } from '../../sight/read-scene.ts';
import { OCR_ENGINES } from '../../sight/text/reading.ts';
import type { OcrEngine } from '../../sight/text/reading.ts';
import { withEngine } from '../engine.ts';
import { loadImage } from '../image-file.ts';
import { print } from '../output.ts';
import type { OutputOptions } from '../output.ts';

interface Answer {
  readonly step: string;
  readonly status: Located['status'];
  readonly point: FramePoint | null;
  readonly box: FrameBox | null;
  readonly source: Source | null;
  readonly degraded?: boolean;
  readonly disabled?: boolean;
  readonly reason?: string;
  readonly candidates: readonly Candidate[];
}

function sentenceOf(step: string, index: number): Sentence {
  const parsed = parseSentence(step.replace(/^\s*assert:/, ''));
  if (parsed.ok) return parsed.value;
  const suggestion = parsed.suggestion ? ` Try: ${parsed.suggestion}` : '';
  throw new RepriseError('INVALID_ARGS', `Step ${index + 1}: ${parsed.message}${suggestion}`);
}

function answerOf(step: string, located: Located): Answer {
  const { status, candidates } = located;
  if (located.status !== 'found')
    return { step, status, point: null, box: null, source: null, reason: located.reason, candidates };
  const { point, box, source, degraded, disabled = false } = located;
  return { step, status, point, box, source, degraded, disabled, candidates };
}

function describe({ step, status, point, source, disabled, reason, candidates }: Answer): string {
  if (point) return `${step}\n  found at ${point.x},${point.y} by ${source}${disabled ? ', greyed out' : ''}`;
  const losers = candidates.slice(0, 5).map(({ text, box, lost }) => `    "${text}" at ${box.x},${box.y}: ${lost}`);
  return [step, `  ${status}: ${reason}`, ...losers].join('\n');
}

export function define(command: Command): void {
  command
    .description('show where each sentence would act on a saved picture')
    .argument('<image>')
    .argument('<step...>', 'a sentence, such as \'Click "Save"\'')
    .addOption(new Option('--ocr <engine>', 'read with this engine').choices(OCR_ENGINES))
    .action(async (image: string, steps: string[], options: OutputOptions & { ocr?: OcrEngine }) => {
      const sentences = steps.map((step, index) => ({ step, sentence: sentenceOf(step, index) }));
      await withEngine(async (engine) => {
        const scene = await readScene(await loadImage(image, engine.desktop.images), engine.reader);
        const view = { scene, origin: { x: 0, y: 0 } };
        const answers: Answer[] = [];
        for (const { step, sentence } of sentences) answers.push(answerOf(step, await locateSentence(sentence, view)));
        print(options, answers, () => answers.map(describe).join('\n'));
      }, options);
    });
}
