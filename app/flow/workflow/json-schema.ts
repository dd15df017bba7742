import * as z from 'zod';
import { actionSchema } from './actions.ts';
import { conditionSchema } from './conditions.ts';
import { handlerSchema, paramSchema, retrySchema, stepSchema, workflowSchema } from './document.ts';
import { duration, name, syntaxes, text } from './fields.ts';

const sentence = text('A sentence, such as: Press the "Save" button.');
const action = z.union([sentence, actionSchema]);
const condition = z.union([text('A check, such as: page shows Order saved.'), conditionSchema]);
const timeout = duration('How long it may take.').optional();
const retry = z.union([z.int(), retrySchema, z.strictObject({ count: z.int(), delay: timeout })]).optional();
const common = { intent: z.string().optional(), disabled: z.boolean().optional() };
const steps: z.ZodType = z.array(z.lazy(() => step));
const labels = z.array(z.string()).optional();

const actOptions = {
  ...stepSchema.pick({ commit: true, on_failure: true, on_success: true }).shape,
  ...common,
  expect: condition.optional(),
  verify: z.boolean().describe('Look the record up, even when the check holds.').optional(),
  precondition: condition.optional(),
  fallback: action.optional(),
  picture: name('A key of pictures.').optional(),
  onto_picture: name('The picture of where a drag ends.').optional(),
  responds: z.boolean().optional(),
  opens: z.string().describe('The title of the dialog that this step opens.').optional(),
  timeout,
  retry,
};

const screenshot = z.strictObject({ name: z.string(), mask: labels, threshold: z.number().min(0).max(1).optional() });
const eachValue = z.union([text('A value.'), z.record(z.string(), text('A value.'))]);
const loop = z.union([
  z.strictObject({ values: z.array(eachValue), steps }),
  z.strictObject({
    rows: text('A remembered table, or a spreadsheet.'),
    key: text('The column that tells rows apart.'),
    steps,
  }),
  z.strictObject({ files: text('A folder, or a pattern such as inbox/*.pdf.'), steps }),
]);

const step: z.ZodType = z
  .union([
    sentence,
    ...['do', 'rules', 'action'].map((key) => z.strictObject({ [key]: action, ...actOptions })),
    z.strictObject({ assert: condition, timeout, ...common }),
    z.strictObject({ assert_screenshot: z.union([z.string(), screenshot]), ...common }),
    z.strictObject({ manual: z.string(), disabled: common.disabled }),
    z.strictObject({ when: condition, steps, else: steps.optional(), ...common }),
    z.strictObject({ in: z.string(), steps, ...common }),
    z.strictObject({ repeat: z.strictObject({ until: condition, max: z.int().min(1), steps }), ...common }),
    z.strictObject({ foreach: loop, ...common }),
  ])
  .meta({ id: 'step' });

const pixels = z.int().optional();
const surface = {
  app: z
    .union([
      z.enum(['vision', 'calc', 'notepad']),
      z.strictObject({ command: z.string(), window_title: z.string(), reuse: z.boolean().optional() }),
    ])
    .optional(),
  window: z
    .union([
      text('Part of the title.'),
      z.strictObject({ title: z.string().optional(), width: pixels, height: pixels, x: pixels, y: pixels }),
    ])
    .optional(),
};

const numbers = (count: number, description: string) => z.array(z.number()).length(count).describe(description);
const picture = z.strictObject({
  element: z
    .strictObject({
      role: z.string(),
      name: text("The control's name."),
      wordless: z.boolean().describe('The name is drawn nowhere.').optional(),
    })
    .describe('What the accessibility tree called the control.')
    .optional(),
  aim: numbers(2, 'The point that was aimed at, in the picture.'),
  box: numbers(4, 'The control, in the picture.'),
  origin: numbers(2, 'Where the picture was cut from the window.'),
  window: numbers(2, "The window's size."),
  twins: z.boolean().describe('The control had look-alikes.').optional(),
  among: z
    .strictObject({
      place: z.int().min(1),
      count: z.int().min(1),
      beside: z.array(z.string()).describe('The other texts of its row.'),
      above: z.array(z.string()).describe('Texts between it and the look-alike before it.'),
    })
    .describe('How a target that is named by its place stood among its look-alikes.')
    .optional(),
  beside_dialog: z.boolean().describe('The control took a click while a dialog was drawn beside it.').optional(),
  in_dialog: z.boolean().describe('The control was in a dialog.').optional(),
  png: z.string().describe('Base64.'),
});

/** For editors only: sentence flows have a reader of their own. */
export const sentenceFlowSchema = z.strictObject({
  ...workflowSchema.pick({ version: true, name: true, description: true }).shape,
  locale: z.string().describe('How dates and numbers are read and written, such as de-DE.').optional(),
  control: z
    .strictObject({ id: text('For audit reports.'), title: z.string() })
    .partial()
    .optional(),
  ...surface,
  apps: z.record(z.string(), z.strictObject(surface)).optional(),
  params: z.array(z.union([z.string(), paramSchema])).optional(),
  defaults: z
    .strictObject({ timeout, retry, recovery: z.strictObject({ limit: z.int().min(0) }).optional() })
    .optional(),
  skip_unless_env: labels,
  redact: z
    .array(z.union([z.string(), z.strictObject({ target: z.unknown(), mode: z.literal('mask').optional() })]))
    .optional(),
  handlers: z
    .record(
      z.string(),
      z.strictObject({ trigger: condition, actions: z.array(action), resume: handlerSchema.shape.resume.optional() }),
    )
    .optional(),
  setup: steps.optional(),
  steps,
  verify: steps.optional(),
  reset: steps.optional(),
  exports: z.record(z.string(), text('A value to hand on.')).optional(),
  pictures: z.record(z.string(), picture).optional(),
  flows: z.record(z.string(), z.string()).describe('The text of each flow that it runs.').optional(),
});

function toJsonSchema(schema: z.ZodType, title: string, implied: readonly string[] = []): object {
  const generated = z.toJSONSchema(schema, {
    target: 'draft-7',
    override({ zodSchema, jsonSchema }) {
      const syntax = syntaxes.get(zodSchema)?.syntax;
      if (syntax === 'duration') jsonSchema.pattern = String.raw`^\d+ ?[a-z]+$`;
      // An editor takes `value: 12` for a number, where Reprise reads the text as written.
      else if (syntax && syntax !== 'selector') Object.assign(jsonSchema, { type: ['string', 'number', 'boolean'] });
      jsonSchema.required &&= jsonSchema.required.filter((key) => !implied.includes(key));
    },
  });
  return { title, ...generated };
}

/** The files of resources/schema, by name. */
export function jsonSchemas(): Record<string, object> {
  return {
    'workflow.schema.json': toJsonSchema(workflowSchema, 'Reprise workflow'),
    'flow.schema.json': toJsonSchema(sentenceFlowSchema, 'Reprise sentence flow', ['scope', 'anchor']),
  };
}
