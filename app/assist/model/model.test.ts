import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import * as z from 'zod';
import { updateSettings } from '../../library/settings.ts';
import { scriptedServer } from '../testing/scripted-server.ts';
import { openModel } from './model.ts';
import { usageToday } from './usage.ts';

const KEY = 'key-of-the-test';
const secrets = { get: async () => KEY };
const question = { instructions: 'Choose.', text: '{}', pngs: ['AAAA'] };
const shape = z.strictObject({ element: z.number() });
const good = { answer: { element: 3 } };

let home, server;
beforeEach(async () => {
  [home, server] = [await mkdtemp(join(tmpdir(), 'reprise-model-')), await scriptedServer()];
});
afterEach(async () => {
  server.close();
  await rm(home, { recursive: true });
});

test('there is no model until one is set up', async () => {
  expect(await openModel(home, secrets, fetch)).toBeUndefined();
});

test('a reply to a question that the server cut short is not used', async () => {
  const rows = Array.from({ length: 500 }, (_, at) => JSON.stringify([at, 'button', 'Open', '', 10, 20 * at, 60, 18]));
  const long = { ...question, text: rows.join(',\n') };
  server.script.push({ ...good, tokensRead: 4096 }, { ...good, tokensRead: 8000 });
  await updateSettings(home, { model: server.settingsFor('openai') });
  const model = await openModel(home, secrets, fetch);
  await expect(model.ask(long, shape)).rejects.toThrow('only a part of the question');
  expect(await model.ask(long, shape)).toEqual({ element: 3 });
});

describe.each(['anthropic', 'openai'])('%s', { timeout: 120_000 }, (provider) => {
  async function modelThat(script, more = {}) {
    server.script.push(...script);
    await updateSettings(home, { model: { ...server.settingsFor(provider), ...more } });
    return openModel(home, secrets, fetch);
  }

  test('sends the key, the picture and the schema, and counts the call', async () => {
    expect(await (await modelThat([good])).ask(question, shape)).toEqual({ element: 3 });
    const [{ headers, pngs, body }] = server.requests;
    expect(headers['x-api-key'] ?? headers.authorization).toContain(KEY);
    expect(pngs).toEqual(['AAAA']);
    expect((body.output_config?.format ?? body.response_format.json_schema).schema.required).toEqual(['element']);
    expect(await usageToday(home)).toMatchObject({ calls: 1, tokens: 1000 });
  });

  test('outlasts a rate limit and an overload', async () => {
    const model = await modelThat([{ status: 429 }, { status: 529 }, { text: '```json\n{"element":3}\n```' }]);
    expect(await model.ask(question, shape)).toEqual({ element: 3 });
  });

  test.each([
    ['rate limit', Array(3).fill({ status: 429 })],
    ['overloaded', Array(3).fill({ status: 503 })],
    ['did not accept the key', [{ status: 401, message: `Bad key ${KEY}` }]],
    ['cut off', [{ ...good, ending: 'cut-off' }]],
    ['declined', [{ ...good, ending: 'refused' }]],
    ['not a plan', [{ text: 'Click the third.' }]],
    ['not a plan', [{ answer: { element: 3, command: 'dir' } }]],
    ['could not be read', [{ raw: '<html>' }]],
    ['could not be read', [{ raw: '{}' }]],
    ['could not be reached', Array(3).fill({ status: 307, headers: { location: '/elsewhere' } })],
  ])('says "%s"', async (words, script) => {
    const error = await (await modelThat(script)).ask(question, shape).catch((thrown) => thrown);
    expect(error.message).toContain(words);
    expect(error.message).not.toContain(KEY);
    expect(server.requests).toHaveLength(script.length);
  });

  test("asks through the front door's fetch, and says why that failed", async () => {
    await updateSettings(home, { model: server.settingsFor(provider) });
    const blocked = () => Promise.reject(new Error('net::ERR_PROXY_CONNECTION_FAILED'));
    const model = await openModel(home, secrets, blocked);
    await expect(model.ask(question, shape)).rejects.toThrow('reached (net::ERR_PROXY_CONNECTION_FAILED)');
  });

  test('gives up on a server that never answers', async () => {
    const model = await modelThat(Array(3).fill({ hang: true }), { timeoutSeconds: 0.05 });
    await expect(model.ask(question, shape)).rejects.toThrow('did not answer within');
  });

  test.each([{ callsPerDay: 1 }, { tokensPerDay: 2000 }])('sends nothing past %o', async (cap) => {
    const model = await modelThat([good, good], cap);
    await model.ask(question, shape);
    await expect(model.ask(question, shape)).rejects.toThrow('cap');
    expect(server.requests).toHaveLength(1);
  });
});
