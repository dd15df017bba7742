import { parseArgs } from 'node:util';
import * as z from 'zod';

export const TRAPS = [
  'row-absent',
  'row-doubled',
  'submit-disabled',
  'dialog',
  'stale-banner',
  'late-result',
  'briefly-disabled',
  'popup',
  'rebuilt',
] as const;

const flag = z.union([z.boolean(), z.stringbool()]).default(false);
const whole = (least: number, most: number) => z.coerce.number<number | string>().int().min(least).max(most);
const list = z.string().transform((text) => text.split(',').filter(Boolean));

const schema = z.object({
  /** Decides everything that is random. */
  seed: whole(0, 2 ** 32).default(1),
  title: z.string().default('Order Desk'),
  /** Screen pixels. */
  x: whole(-10_000, 10_000).optional(),
  y: whole(-10_000, 10_000).optional(),
  /** A random position. */
  move: flag,
  shuffleFields: flag,
  shuffleRows: flag,
  accent: z
    .string()
    .regex(/^(random|#[0-9a-f]{6})$/i, 'expected #rrggbb or random')
    .default('#2458c5'),
  theme: z.enum(['light', 'dark']).default('light'),
  font: z.string().default('Liberation Sans'),
  scale: z.coerce.number<number | string>().min(0.5).max(3).default(1),
  /** Milliseconds that the spinner turns. */
  delay: z.union([z.literal('random'), whole(0, 600_000)]).default(600),
  rows: whole(2, 500).default(14),
  /** The contract whose near twins fill the table. */
  contract: z
    .string()
    .regex(/^\d{10}$/, 'expected ten digits')
    .default('4500027611'),
  /** Where that contract's row stands, counting from 1. */
  contractAt: whole(1, 500).optional(),
  /** The banner stays while the next order is typed. */
  keepBanner: flag,
  traps: z
    .union([list, z.array(z.string())])
    .pipe(z.array(z.enum(TRAPS)))
    .default([]),
  /** The control whose first use sets off the dialog, the popup or the rebuilding. */
  trapAfter: z
    .enum(['start', 'customer', 'quantity', 'reference', 'pin', 'shipping', 'giftWrap', 'flag', 'open'])
    .default('open'),
  /** How much later a late result is, and how long Submit is briefly disabled. */
  trapMs: whole(0, 600_000).default(2000),
  record: z.string().optional(),
  layout: z.string().optional(),
  profile: z.string().optional(),
});

export type Switches = z.output<typeof schema>;
export type SwitchesInput = z.input<typeof schema>;

const dashed = (name: string) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

export function checkSwitches(given: unknown): Switches {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  throw new Error(
    result.error.issues.map(({ path, message }) => `--${dashed(String(path[0]))}: ${message}`).join('\n'),
  );
}

/** Reads `--shuffle-rows --scale=1.25`. Other arguments are Electron's, and are passed over. */
export function parseSwitches(args: string[]): Switches {
  const types = Object.entries(schema.shape).map(
    ([name, field]) => [dashed(name), { type: field === flag ? 'boolean' : 'string' }] as const,
  );
  const { values } = parseArgs({ args, options: Object.fromEntries(types), strict: false });
  return checkSwitches(Object.fromEntries(Object.keys(schema.shape).map((name) => [name, values[dashed(name)]])));
}

export function printSwitches(switches: SwitchesInput): string[] {
  return Object.entries(switches).flatMap(([name, value]) =>
    value === undefined ? [] : `--${dashed(name)}=${String(value)}`,
  );
}
