import { messageOf, RepriseError } from '../../desktop/errors.ts';
import { rootCauseOf } from '../../desktop/fetch.ts';
import type { Fetch } from '../../desktop/fetch.ts';
import type { ModelSettings } from '../../library/settings.ts';

/** All that leaves the machine in one call. */
export interface Question {
  readonly instructions: string;
  readonly text: string;
  /** Base64. */
  readonly pngs: readonly string[];
}

export interface ProviderRequest extends Question {
  readonly settings: ModelSettings;
  readonly key?: string;
  readonly fetch: Fetch;
  readonly schema: Record<string, unknown>;
  readonly signal?: AbortSignal;
}

export interface ProviderReply {
  readonly ending: 'whole' | 'cut-off' | 'shortened' | 'refused' | 'malformed';
  readonly text: string;
  /** Undefined when the server does not count. */
  readonly tokens?: number;
}

/** A model's thinking counts against it. */
export const MAX_REPLY_TOKENS = 16_384;

/** The SDKs try twice more after a timeout, a rate limit or a server's fault, and wait as `retry-after` says. */
export const clientOptions = ({ settings: { address, timeoutSeconds }, fetch }: ProviderRequest) =>
  ({
    fetch,
    baseURL: address,
    timeout: Math.ceil(timeoutSeconds * 1000),
    maxRetries: 2,
    logLevel: 'off',
    // The key and the picture go to the address that the user gave, and to no other.
    fetchOptions: { redirect: 'error' },
  }) as const;

/** Both SDKs name their errors alike. */
interface Errors {
  readonly APIConnectionTimeoutError: new () => Error;
  readonly APIConnectionError: new (...args: never[]) => Error;
}

function meaningOf(status: number | undefined, code: unknown): string {
  if (status === 401 || status === 403) return "The model's server did not accept the key. Check it in the settings.";
  if (status === 402 || code === 'insufficient_quota') return "The model's account has no credit left.";
  if (status === 404) return 'The server does not know that address or model. Check both in the settings.';
  if (status === 413) return 'The question was too large for the model. Make the window smaller, or send no pictures.';
  if (status === 429) return "The model's rate limit was reached. Try again in a minute.";
  if (status === undefined) return "The server's reply could not be read.";
  return status >= 500 ? "The model's server is overloaded or at fault. Try again later." : 'The request was rejected.';
}

export function faultOf(error: unknown, errors: Errors, { settings, key, signal }: ProviderRequest): RepriseError {
  const { status, code } = error as { status?: number; code?: unknown };
  const quoted = (text: string) => (key ? text.replaceAll(key, '••••') : text).slice(0, 300);
  const [timedOut, unreached] = [
    error instanceof errors.APIConnectionTimeoutError,
    error instanceof errors.APIConnectionError,
  ];
  const fault = (message: string) => new RepriseError('SYSTEM', message);
  if (signal?.aborted) return fault('The question to the model was stopped.');
  if (timedOut) return fault(`The model did not answer within ${settings.timeoutSeconds} s.`);
  if (unreached)
    return fault(
      `The model at ${new URL(settings.address).host} could not be reached (${quoted(rootCauseOf(error))}).`,
    );
  return fault(`${meaningOf(status, code)} (${quoted(messageOf(error))})`);
}
