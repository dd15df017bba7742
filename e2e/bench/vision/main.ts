import { parseArgs } from 'node:util';
import type { OcrEngine } from '../../../app/sight/text/reading.ts';
import { openReader } from '../../../app/workers/reading.ts';
import { desktopSamples, ownWindows } from './desktop/samples.ts';
import { drawKey } from './draw-key.ts';
import { GROUPINGS, printScore } from './report.ts';
import type { Named, Scored } from './report.ts';
import { misnamed, namings } from './right-role.ts';
import { compressed, loadSamples, saveSample, SETS } from './sample.ts';
import type { Order, Sample, SetName } from './sample.ts';
import { answer, faultsOf, viewOf } from './score.ts';
import { terminalSamples } from './terminal/samples.ts';
import { webSamples } from './web/samples.ts';

const FIRST_SEEDS = { tune: 100, 'held-out': 500, train: 1000 };

const { values: options } = parseArgs({
  options: {
    set: { type: 'string', default: 'tune' },
    window: { type: 'string', multiple: true },
    seeds: { type: 'string', default: '3' },
    modes: { type: 'string', default: 'auto' },
    only: { type: 'string', default: '' },
    by: { type: 'string', default: 'role,toolkit' },
    jpeg: { type: 'boolean' },
    save: { type: 'string' },
    from: { type: 'string' },
    draw: { type: 'string' },
    'no-score': { type: 'boolean' },
    faults: { type: 'boolean' },
  },
});

const set = options.set as SetName;
const groupings = options.by.split(',') as (keyof typeof GROUPINGS)[];
if (!SETS.includes(set)) throw new Error(`--set takes one of ${SETS.join(', ')}.`);
if (!groupings.every((by) => by in GROUPINGS)) throw new Error(`--by takes ${Object.keys(GROUPINGS).join(', ')}.`);

const only = new RegExp(options.only);
const titleOf = ({ toolkit, name, look }: Sample) => `${toolkit} ${name} ${look}`;

async function* chosenSamples(): AsyncGenerator<Sample> {
  if (options.from) return yield* (await loadSamples(options.from)).filter((sample) => only.test(titleOf(sample)));
  if (options.window) return yield* ownWindows(options.window);
  const wants = (...words: string[]) => only.test(words.join(' '));
  const order: Order = { set, seeds: Number(options.seeds), firstSeed: FIRST_SEEDS[set], wants };
  for (const samplesOf of [webSamples, terminalSamples, desktopSamples]) yield* samplesOf(order);
}

const samples: Sample[] = [];
for await (const sample of chosenSamples()) {
  if (options.save) await saveSample(options.save, sample);
  if (options.draw) await drawKey(options.draw, sample);
  if (options['no-score']) console.error(`${titleOf(sample)}: ${sample.questions.length} questions`);
  else samples.push(sample, ...(options.jpeg && sample.look === 'plain' ? [await compressed(sample)] : []));
}

for (const mode of options['no-score'] ? [] : options.modes.split(',')) {
  const [engine, withTree] = mode.split('+');
  const reader = await openReader({ engine: engine as OcrEngine });
  const pictures = samples.filter(({ tree }) => tree || !withTree);
  const scored: Scored[] = [];
  const named: Named[] = [];
  for (const sample of pictures) {
    const view = await viewOf(sample, reader, Boolean(withTree));
    const answers = await answer(sample, view);
    const roles = namings(sample.elements, view);
    named.push(...roles.map((one) => ({ ...one, sample })));
    scored.push(...answers.map((one) => ({ ...one, sample })));
    const faults = [...faultsOf(answers), ...misnamed(roles)].filter((fault) =>
      options.faults ? withTree || !fault.startsWith('icon') : fault.startsWith('WRONG'),
    );
    for (const fault of faults) console.error(`${mode}, ${titleOf(sample)}: ${fault}`);
  }
  console.log(
    `${mode}: ${pictures.length} pictures of ${new Set(pictures.map(({ program }) => program)).size} programs`,
  );
  for (const by of groupings) printScore(scored, named, by);
}
