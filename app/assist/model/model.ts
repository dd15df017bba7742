import * as z from 'zod';
import { RepriseError } from '../../desktop/errors.ts';
import type { Fetch } from '../../desktop/fetch.ts';
import type { SecretsPort } from '../../desktop/secrets.ts';
import { readSettings } from '../../library/settings.ts';
import type { ModelSettings } from '../../library/settings.ts';
import { isLoopback } from '../../values/address.ts';
import { askAnthropic } from './anthropic.ts';
import { askOpenAi } from './openai.ts';
import type { Question } from './provider.ts';
import { addUsage, usageToday } from './usage.ts';

export const MODEL_KEY = 'REPRISE_MODEL_KEY';

const TOKENS_A_PICTURE = 1600;
const CHARACTERS_A_TOKEN = 3;

const FAULTS = {
  'cut-off': "The model's reply was cut off, so none of it was used.",
  shortened:
    "The server gave the model only a part of the question, so its reply was not used. Raise the model's context length to 16,384 tokens or more.",
  refused: 'The model declined to answer.',
  malformed: "The model's reply is not a plan in the form that was asked for, so none of it was used.",
};

const estimatedTokens = ({ instructions, text, pngs }: Question) =>
  Math.ceil((instructions.length + text.length) / CHARACTERS_A_TOKEN) + pngs.length * TOKENS_A_PICTURE;

/** Small local models fence their JSON, whatever they are told. */
function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.trim().replace(/^```(?:json)?|```$/g, ''));
  } catch {
    return undefined;
  }
}

/** The user's model, for one piece of work. */
export class Model {
  calls = 0;
  tokens = 0;

  constructor(
    readonly settings: ModelSettings,
    private readonly home: string,
    private readonly fetch: Fetch,
    private readonly key?: string,
  ) {}

  /** One call. Only a whole reply that fits the schema comes back. */
  async ask<Answer>(question: Question, answer: z.ZodType<Answer>, signal?: AbortSignal): Promise<Answer> {
    const { settings, home, key, fetch } = this;
    const estimate = estimatedTokens(question);
    await this.refusePastCaps(estimate);
    // Counted first, so that a call which fails or is killed counts too.
    await addUsage(home, 1, 0);
    this.calls++;
    const { $schema, ...schema } = z.toJSONSchema(answer);
    const send = settings.provider === 'anthropic' ? askAnthropic : askOpenAi;
    const { ending, text, tokens } = await send({ ...question, settings, key, schema, signal, fetch });
    const spent = tokens && tokens > 0 ? tokens : estimate;
    this.tokens += spent;
    // A reply that has been paid for is used even if it cannot be counted.
    await addUsage(home, 0, spent).catch(() => undefined);
    if (ending !== 'whole') throw new RepriseError('SYSTEM', FAULTS[ending]);
    const parsed = answer.safeParse(jsonIn(text));
    if (!parsed.success) throw new RepriseError('SYSTEM', FAULTS.malformed);
    return parsed.data;
  }

  private async refusePastCaps(estimate: number): Promise<void> {
    const { calls, tokens } = await usageToday(this.home);
    const { callsPerDay, tokensPerDay } = this.settings;
    const cap =
      calls >= callsPerDay ? `${callsPerDay} calls` : tokens + estimate > tokensPerDay ? `${tokensPerDay} tokens` : '';
    if (cap)
      throw new RepriseError(
        'NOT_ALLOWED',
        `This would pass the cap of ${cap} a day. Raise it in the model's settings.`,
      );
  }
}

export const noModel = () =>
  new RepriseError('INVALID_ARGS', 'No model is set up. Choose one in the settings, or with "reprise model set".');

/** Undefined until the user has set one up. */
export async function openModel(home: string, secrets: SecretsPort, fetch: Fetch): Promise<Model | undefined> {
  const { model } = await readSettings(home);
  if (!model) return undefined;
  const key = process.env[MODEL_KEY] || (await secrets.get(MODEL_KEY));
  const { protocol, hostname } = new URL(model.address);
  if (key && protocol === 'http:' && !isLoopback(hostname))
    throw new RepriseError('NOT_ALLOWED', `The key is not sent unencrypted to ${hostname}. Use an https address.`);
  return new Model(model, home, fetch, key);
}
