import * as z from 'zod';
import { RepriseError } from '../../desktop/errors.ts';
import { rootCauseOf } from '../../desktop/fetch.ts';
import type { Fetch } from '../../desktop/fetch.ts';
import type { SecretsPort } from '../../desktop/secrets.ts';
import { MEGABYTE } from '../../trace/files.ts';
import { isLoopback } from '../../values/address.ts';
import { API, MAX_MEGABYTES } from './protocol.ts';
import type { Answers, CallName, Input } from './protocol.ts';

export const TOKEN_NAME = 'REPRISE_HUB_TOKEN';

const TIMEOUT_MS = 30_000;
const TRANSFER_TIMEOUT_MS = 300_000;

const refusalSchema = z.object({ code: z.enum(['INVALID_ARGS', 'NOT_ALLOWED', 'SYSTEM']), message: z.string() });

/** The hub did not answer, or could not. It may still have done what was asked. */
export class HubUnavailable extends RepriseError {
  constructor(message: string) {
    super('SYSTEM', message);
  }
}

/** Refuses an address to which a token would travel as plain text. */
export function hubAddress(written: string): string {
  const url = URL.parse(written.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search)
    throw new RepriseError('INVALID_ARGS', "A hub's address looks like https://hub.example.com:8443.");
  if (url.protocol === 'http:' && !isLoopback(url.hostname))
    throw new RepriseError('INVALID_ARGS', `The token would cross the network as plain text. Use https://${url.host}.`);
  return url.origin + url.pathname.replace(/\/+$/, '');
}

export async function storedToken(secrets: SecretsPort): Promise<string> {
  const token = process.env[TOKEN_NAME] || (await secrets.get(TOKEN_NAME).catch(() => undefined));
  if (token) return token;
  throw new RepriseError(
    'INVALID_ARGS',
    `A hub needs a token. Set the environment variable ${TOKEN_NAME}, or store it with "reprise secret set ${TOKEN_NAME}".`,
  );
}

/** It only ever asks: a hub never connects to a desktop. */
export class HubClient {
  readonly address: string;
  private readonly token: string;

  constructor(
    address: string,
    token: string,
    private readonly send: Fetch = fetch,
  ) {
    this.address = hubAddress(address);
    this.token = token.trim();
    // A header that cannot be sent would be quoted in the error.
    if (!/^[\w-]+$/.test(this.token))
      throw new RepriseError('INVALID_ARGS', 'That is not a token. One is a single word that begins with reprise_.');
  }

  async call<Name extends CallName>(name: Name, input: Input<Name>, signal?: AbortSignal): Promise<Answers[Name]> {
    const body = JSON.stringify(input);
    if (Buffer.byteLength(body) > MAX_MEGABYTES.submit * MEGABYTE)
      throw new RepriseError(
        'INVALID_ARGS',
        `A hub takes a batch of ${MAX_MEGABYTES.submit} MB at most. Split the file.`,
      );
    signal ??= AbortSignal.timeout(name === 'submit' ? TRANSFER_TIMEOUT_MS : TIMEOUT_MS);
    return JSON.parse(
      String(await this.request(name, 'application/json', { method: 'POST', body, signal })),
    ) as Answers[Name];
  }

  async sendTrace(claim: string, desktop: string, trace: Buffer): Promise<void> {
    const request = { method: 'PUT', body: new Uint8Array(trace), signal: AbortSignal.timeout(TRANSFER_TIMEOUT_MS) };
    await this.request(`traces/${claim}/${desktop}`, 'application/zip', request, 'application/json');
  }

  fetchTrace(claim: string): Promise<Buffer> {
    return this.request(`traces/${claim}`, 'application/zip', { signal: AbortSignal.timeout(TRANSFER_TIMEOUT_MS) });
  }

  private async request(path: string, type: string, request: RequestInit, wanted = type): Promise<Buffer> {
    const { address } = this;
    const headers = { authorization: `Bearer ${this.token}`, ...(request.body && { 'content-type': type }) };
    let response: Response, bytes: Buffer;
    try {
      response = await this.send(`${address}${API}/${path}`, { ...request, headers, redirect: 'error' });
      bytes = Buffer.from(await response.arrayBuffer());
    } catch (error) {
      throw new HubUnavailable(`The hub at ${address} cannot be reached (${rootCauseOf(error)}).`);
    }
    const answered = response.headers.get('content-type') ?? '';
    if (response.ok && answered.startsWith(wanted)) return bytes;
    const { data } = refusalSchema.safeParse(answered.startsWith('application/json') && JSON.parse(String(bytes)));
    if (response.status >= 500 || response.status === 429)
      throw new HubUnavailable(
        `The hub at ${address} is not available. ${data?.message ?? `It answered ${response.status}.`}`,
      );
    throw data
      ? new RepriseError(data.code, data.message)
      : new RepriseError(
          'INVALID_ARGS',
          `${address} is not a hub for this release of Reprise: it answered ${response.status}.`,
        );
  }
}
