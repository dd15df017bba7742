import * as z from 'zod';

// A trace may come from anyone, so what the viewers rely on is checked. Other keys pass through.
const object = z.looseObject;
const text = z.string();
const number = z.number();
const texts = z.record(text, text);
export const tableSchema = z.object({ columns: z.array(text).readonly(), rows: z.array(texts).readonly() });
export const outputsSchema = z.record(text, z.union([text, z.array(text).readonly(), z.array(texts).readonly()]));
const point = object({ x: number, y: number });
const box = point.extend({ width: number, height: number });
const side = z.int().min(1).max(32_768);
const runStatus = z.enum(['passed', 'failed', 'blocked', 'uncertain', 'stopped', 'error']);
const commitState = z.enum(['sending', 'unsent', 'confirmed', 'rejected', 'uncertain']);

const stepResult = object({
  path: text,
  intent: text,
  status: z.enum([...runStatus.options, 'skipped', 'pending']),
  durationMs: number,
  reason: text.optional(),
  advice: text.optional(),
  source: text.optional(),
  degraded: z.boolean(),
});

const evidence = object({
  candidates: z.array(object({ box, text, source: text, score: number.catch(0), lost: text.optional() })),
  notes: z.array(text),
});

const located = z.discriminatedUnion('status', [
  evidence.extend({ status: z.literal('found'), point, box }),
  evidence.extend({ status: z.enum(['missing', 'ambiguous']), reason: text }),
]);

export const commitEntrySchema = z.object({ key: text, intent: text, state: commitState });

const ofRun = object({ at: number });
const ofCall = ofRun.extend({ call: number });
const keptValue = ofRun.extend({ name: text, value: text });

export const eventSchemas: ReadonlyMap<unknown, z.ZodType> = new Map(
  Object.entries({
    'run-started': ofRun.extend({ params: texts }),
    'step-started': ofCall.extend({ path: text, intent: text, row: text.optional() }),
    param: ofCall.extend({ name: text, value: text }),
    remembered: keptValue,
    local: keptValue,
    listed: keptValue,
    table: ofRun.extend({ name: text, table: tableSchema }),
    pass: ofRun.extend({ path: text, pass: z.int().min(1) }),
    log: ofCall.extend({ message: text }),
    frame: ofCall.extend({
      moment: z.enum(['before', 'action', 'after']),
      name: text,
      reading: text.optional(),
      width: side,
      height: side,
    }),
    decision: ofCall.extend({ sought: text, located }),
    input: ofCall.extend({ description: text, point: point.optional() }),
    commit: ofCall.extend({ state: commitState }),
    journal: ofRun.extend({ entry: commitEntrySchema }),
    tree: ofCall.extend({ name: text }),
    'step-ended': ofCall.extend({ result: stepResult }),
    'run-ended': ofRun.extend({
      result: object({
        status: runStatus,
        reason: text.optional(),
        durationMs: number,
        outputs: outputsSchema,
        steps: z.array(stepResult),
      }),
    }),
  }),
);

export const stampSchema = z.object({ format: z.literal('reprise-trace'), version: z.int().min(1) });

export const headerSchema = z.object({
  id: text,
  startedAt: text,
  flowName: text,
  flowFile: text.optional(),
  batchRow: z.int().optional(),
  release: text,
  earlier: z
    .object({
      firstRun: text.optional(),
      outputs: texts,
      tables: z.record(text, tableSchema).optional(),
      today: z.iso.date().optional(),
      sent: z.array(text),
      passes: z.record(text, z.int().min(1)).optional(),
      locals: texts.optional(),
      lists: z.record(text, z.array(text)).optional(),
    })
    .optional(),
  to: text.optional(),
});

export const frameIndexSchema = z.object({
  width: side,
  bands: z.array(z.tuple([text, z.int(), z.int(), side, z.uint32()])).max(1024),
});
export const readingSchema = z.array(z.object({ text, box, confidence: number.catch(0), sure: z.boolean() }));
export const treeSchema = object({ role: text, name: text, children: z.array(z.unknown()) });
