import * as z from 'zod';
import { messageOf, RepriseError } from '../../desktop/errors.ts';
import { withoutFlags } from '../../flow/display.ts';
import type { Reply } from './bridge.ts';

export interface Call<Input, Output> {
  /** Validates the input, whatever its type claims. */
  run(input: Input): Promise<Output>;
}

/** One thing that a page may ask of the main process. */
export function call<Schema extends z.ZodType, Output>(
  schema: Schema,
  handle: (input: z.output<Schema>) => Output,
): Call<z.input<Schema>, Awaited<Output>> {
  return {
    async run(input): Promise<Awaited<Output>> {
      const parsed = schema.safeParse(input);
      if (!parsed.success) throw new RepriseError('INVALID_ARGS', z.prettifyError(parsed.error));
      return await handle(parsed.data);
    },
  };
}

export const nothing = z.void();
export const framePoint = z.object({ x: z.number(), y: z.number() });
export const frameBox = framePoint.extend({ width: z.number().min(0), height: z.number().min(0) });

export const picture = z.object({
  png: z.string(),
  aim: framePoint,
  box: frameBox,
  origin: framePoint,
  window: frameBox.omit({ x: true, y: true }),
  twins: z.boolean().optional(),
  among: z
    .object({
      place: z.int(),
      count: z.int(),
      beside: z.array(z.string()).readonly(),
      above: z.array(z.string()).readonly(),
    })
    .optional(),
  inDialog: z.boolean().optional(),
  besideDialog: z.boolean().optional(),
  element: z.object({ role: z.string(), name: z.string(), wordless: z.boolean().optional() }).optional(),
});

export async function answer(
  calls: Readonly<Record<string, Call<never, unknown>>>,
  name: unknown,
  input: unknown,
): Promise<Reply> {
  try {
    const wanted = typeof name === 'string' && Object.hasOwn(calls, name) ? calls[name] : undefined;
    if (!wanted) throw new RepriseError('INVALID_ARGS', 'Reprise does not know this request. Restart it.');
    return { ok: true, value: await wanted.run(input as never) };
  } catch (error) {
    if (error instanceof RepriseError) return { ok: false, code: error.code, message: withoutFlags(error.message) };
    console.error(error);
    return { ok: false, code: 'SYSTEM', message: messageOf(error) };
  }
}
