import * as z from 'zod';
import { actionSchema } from './actions.ts';
import { conditionSchema, pid, process } from './conditions.ts';
import { duration, name, selector, text } from './fields.ts';

export const MAX_RETRIES = 10_000;

const description = z.string().optional();
const anchorNames = (purpose: string) => z.array(name('An anchor.')).describe(purpose).optional();
const limit = z.int().min(0).max(MAX_RETRIES).describe('How often handlers may fire in one phase.').optional();

export const retrySchema = z
  .union([
    z.enum(['none', 'with_recovery']).describe('none takes the default; with_recovery repeats only for a handler.'),
    z.strictObject({
      fixed: z.strictObject({
        count: z.int().min(0).max(MAX_RETRIES).describe('Extra attempts.'),
        delay: duration('The pause before each.'),
      }),
    }),
  ])
  .meta({ id: 'retry' });

export const stepSchema = z.strictObject({
  intent: name('What the step is for, in plain words.'),
  precondition: conditionSchema.optional(),
  action: actionSchema,
  expect: conditionSchema,
  timeout: duration('How long one attempt may take.').optional(),
  retry: retrySchema.optional(),
  fallback: actionSchema.optional(),
  on_failure: z.enum(['abort', 'continue']).optional(),
  on_success: z.enum(['continue', 'return_phase']).optional(),
  commit: z.boolean().describe('The step changes the business system, so it is never repeated.').optional(),
  disabled: z.boolean().optional(),
});

export const handlerSchema = z
  .strictObject({
    trigger: conditionSchema,
    actions: z.array(actionSchema),
    resume: z.enum(['retry_step', 'skip_step', 'fail', 'retry_phase']),
  })
  .meta({ id: 'handler' });

export const anchorSchema = z.strictObject({
  type: z.enum(['Root', 'Session', 'Stable', 'Ephemeral', 'Browser', 'Tab']),
  selector: selector.optional(),
  parent: name('The anchor that this one is sought under.').optional(),
  process: process.optional(),
  pid: pid.optional(),
});

export const launchSchema = z.strictObject({
  exe: text("A program's name or path.").optional(),
  args: z.array(text('One argument of the program.')).optional(),
  app: text("A URI, a URI scheme or a packaged app's id.").optional(),
  wait: z.enum(['match_any', 'new_pid', 'new_window']).optional(),
  wait_for: name("Waits for a new window of this anchor's process.").optional(),
  timeout: duration('How long to wait for the window.').optional(),
});

const phaseName = name('Unique in the workflow.');

/** Told apart by the first key that only one of them requires. */
export const phaseSchema = z.union([
  z.strictObject({
    name: phaseName,
    flow_control: z.strictObject({
      condition: conditionSchema,
      go_to: name('The phase to jump to when the condition holds.'),
    }),
  }),
  z.strictObject({
    name: phaseName,
    subflow: text("Another workflow's file, beside this one."),
    params: z.record(z.string(), text("A value for the subflow's parameter.")).optional(),
  }),
  z.strictObject({
    name: phaseName,
    precondition: conditionSchema.optional(),
    mount: anchorNames('Anchors that can be used from here on.'),
    unmount: anchorNames('Anchors to release when the phase ends.'),
    finally: z.boolean().describe('Runs even after an earlier phase failed.').optional(),
    recovery: z.strictObject({ handlers: z.array(name('A recovery handler.')).optional(), limit }).optional(),
    steps: z.array(stepSchema),
  }),
]);

export const paramSchema = z.strictObject({
  name: name('Used as {param.name}.'),
  description,
  default: text('Left out, the caller must give a value.').optional(),
  secret: z.boolean().describe('Kept out of traces and logs.').optional(),
});

const handlerFile = text('A YAML file that holds a handler.');

export const workflowSchema = z.strictObject({
  version: z.int().min(1).optional(),
  name: name("The workflow's name."),
  description,
  params: z.array(paramSchema).optional(),
  outputs: z.array(z.strictObject({ name: name('The key of an Extract.'), description })).optional(),
  defaults: z
    .strictObject({
      timeout: duration('For each step, and for mounting.').optional(),
      retry: retrySchema.optional(),
      action_snapshot: z.boolean().describe('Logs how the tree changed after each action.').optional(),
      recovery: z.strictObject({ limit }).optional(),
    })
    .optional(),
  launch: launchSchema.optional(),
  anchors: z.record(z.string(), anchorSchema).optional(),
  recovery_handlers: z.record(z.string(), handlerSchema).optional(),
  global_recovery_handlers: z
    .union([handlerFile, z.record(z.string(), z.union([handlerFile, handlerSchema]))])
    .optional(),
  phases: z.array(phaseSchema).optional(),
});

export type WorkflowDocument = z.infer<typeof workflowSchema>;
export type PhaseDocument = z.infer<typeof phaseSchema>;
export type StepDocument = z.infer<typeof stepSchema>;
export type HandlerDocument = z.infer<typeof handlerSchema>;
export type RetryDocument = z.infer<typeof retrySchema>;
export type Anchor = z.infer<typeof anchorSchema>;
export type Launch = z.infer<typeof launchSchema>;
