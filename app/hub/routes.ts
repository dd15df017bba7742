import rateLimit from '@fastify/rate-limit';
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { API, CALLS, MAX_MEGABYTES } from '../batch/team/protocol.ts';
import type { Answers, CallName, Input, Role } from '../batch/team/protocol.ts';
import { RepriseError } from '../desktop/errors.ts';
import { MEGABYTE } from '../trace/files.ts';
import { claim, mark, renew } from './claims.ts';
import { control, decide } from './decisions.ts';
import { poll, wake } from './desktops.ts';
import { metricsOf } from './metrics.ts';
import { readTrace, report, saveTrace } from './reports.ts';
import type { Store } from './store.ts';
import { submit } from './submit.ts';
import { authenticator } from './tokens.ts';
import type { Caller } from './tokens.ts';
import { logOf, overview, rowsOf, specOf } from './views.ts';

export const MAX_REQUESTS_PER_MINUTE = { token: 12_000, stranger: 120 } as const;
const MAX_FAULTS_LISTED = 5;

declare module 'fastify' {
  interface FastifyRequest {
    caller?: Caller;
  }
}

type Handlers = {
  [Name in CallName]: (store: Store, caller: Caller, input: Input<Name>) => Answers[Name] | Promise<Answers[Name]>;
};

const HANDLERS: Handlers = {
  whoami: (_store, caller) => caller,
  rows: (store, _caller, input) => rowsOf(store, input),
  spec: (store, _caller, input) => specOf(store, input),
  log: logOf,
  ...{ submit, overview, control, decide, wake, poll, claim, renew, mark, report },
};

class Refusal extends RepriseError {
  constructor(
    readonly statusCode: number,
    message: string,
  ) {
    super('NOT_ALLOWED', message);
  }
}

function parsed<T>(schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const faults = error.issues.slice(0, MAX_FAULTS_LISTED).map(({ path, message }) => `${path.join('.')}: ${message}`);
  throw new RepriseError('INVALID_ARGS', `The hub cannot take this. ${faults.join(' ')}`);
}

function allowed({ caller }: FastifyRequest, roles: readonly Role[]): Caller {
  if (!caller) throw new Refusal(401, 'The hub does not know this token. It may have been revoked.');
  if (roles.includes(caller.role)) return caller;
  throw new Refusal(
    403,
    `This needs a token with the role "${roles[0]}", and "${caller.name}" has the role "${caller.role}".`,
  );
}

/** Only what Reprise itself says reaches the caller. Any other fault is the database's, and goes to the hub's log. */
function answerTo(error: FastifyError, { routeOptions }: FastifyRequest): readonly [number, RepriseError] | undefined {
  if (error instanceof Refusal) return [error.statusCode, error];
  if (error instanceof RepriseError) return [error.code === 'NOT_ALLOWED' ? 409 : 400, error];
  const { statusCode = 500 } = error;
  const tooLarge = `This is larger than the hub's limit of ${routeOptions.bodyLimit / MEGABYTE} MB.`;
  return statusCode >= 500
    ? undefined
    : [statusCode, new RepriseError('INVALID_ARGS', statusCode === 413 ? tooLarge : error.message)];
}

export async function addRoutes(
  server: FastifyInstance,
  store: Store,
  onError: (error: unknown) => void,
): Promise<void> {
  const { registry, requests } = metricsOf(store);
  const callerOf = authenticator(store.database);
  server.decorateRequest('caller');
  server.addHook('onRequest', async (request) => {
    request.caller = await callerOf(request.headers.authorization?.replace(/^Bearer /, '') ?? '');
  });
  await server.register(rateLimit, {
    global: false,
    timeWindow: 60_000,
    keyGenerator: ({ caller, ip }) => (caller ? `token ${caller.name}` : ip),
    max: ({ caller }) => MAX_REQUESTS_PER_MINUTE[caller ? 'token' : 'stranger'],
    errorResponseBuilder: (_request, { max }) => new Refusal(429, `The hub takes ${max} such requests a minute.`),
  });
  const limit = server.rateLimit();
  server.addHook('onResponse', (request, reply, done) => {
    requests.observe({ route: request.routeOptions.url ?? '', code: reply.statusCode }, reply.elapsedTime / 1000);
    done();
  });
  server.setErrorHandler((error: FastifyError, request, reply) => {
    const known = answerTo(error, request);
    if (!known) onError(error);
    const [status, { code, message }] = known ?? [503, new RepriseError('SYSTEM', 'Its database did not answer.')];
    return reply.code(status).send({ code, message });
  });
  server.addContentTypeParser('application/zip', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

  /** A body is read only from a caller who may send it. */
  const only = (roles: readonly Role[], megabytes: number = MAX_MEGABYTES.other) => ({
    bodyLimit: megabytes * MEGABYTE,
    onRequest: [limit, (request: FastifyRequest) => Promise.resolve().then(() => void allowed(request, roles))],
  });

  function addCall<Name extends CallName>(name: Name): void {
    const { roles, input } = CALLS[name];
    const megabytes = name === 'submit' ? MAX_MEGABYTES.submit : name === 'report' ? MAX_MEGABYTES.report : undefined;
    server.post(`${API}/${name}`, only(roles, megabytes), async (request) =>
      HANDLERS[name](store, allowed(request, roles), parsed<unknown>(input, request.body) as Input<Name>),
    );
  }
  for (const name of Object.keys(CALLS) as CallName[]) addCall(name);

  server.put(`${API}/traces/:claim/:desktop`, only(['desktop'], MAX_MEGABYTES.trace), async (request) => {
    const [input, bytes] = [parsed(CALLS.renew.input, request.params), parsed(z.instanceof(Buffer), request.body)];
    await saveTrace(store, allowed(request, ['desktop']), input, bytes);
    return {};
  });
  server.get(`${API}/traces/:claim`, only(['author']), async (request, reply) =>
    reply
      .type('application/zip')
      .send(await readTrace(store, parsed(z.object({ claim: z.uuid() }), request.params).claim)),
  );
  server.get('/metrics', only(['author']), async (_request, reply) =>
    reply.type(registry.contentType).send(await registry.metrics()),
  );
  server.get('/health', { onRequest: limit }, async () => {
    await store.database.first('select');
    return { status: 'ok' };
  });
}
