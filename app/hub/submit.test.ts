import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { continueRow } from '../batch/continue-row.ts';
import { HubClient } from '../batch/team/client.ts';
import { CALLS } from '../batch/team/protocol.ts';
import { fetchRows, saveTeamResults } from '../batch/team/results.ts';
import { batchOf, FLOW, withParam } from '../batch/testing/sample-batch.ts';
import { loadFlowFile } from '../library/flows/flow-file.ts';
import { readSheet } from '../library/sheet/read-sheet.ts';
import { scratchFolder } from '../trace/testing/sample-run.ts';
import { openTrace } from '../trace/trace.ts';
import { MAX_REQUESTS_PER_MINUTE } from './routes.ts';
import { hasPostgres } from './testing/postgres.ts';
import { useHubs } from './testing/sample-hub.ts';
import { revokeToken } from './tokens.ts';

vi.mock('../player/play.ts');
vi.mock('../player/run/at-start.ts');

const AMOUNTS = withParam('amount');

describe.skipIf(!hasPostgres)('on a real PostgreSQL', () => {
  const sampleHub = useHubs();

  test('rows that the team has are known from another machine, in another order and format', async () => {
    const { submit, desktop, statuses, rows } = await sampleHub();
    const first = await submit('customer;amount | Acme;12.50 | Nobody;1 | Globex;3 | Initech;4', { flow: AMOUNTS });
    const { play } = await desktop('A');
    for (const kind of ['passed', 'rejected', 'killed']) await play(first, kind);

    const copy = 'Amount,Note,Customer | 4,,Initech | 3,,Globex | 12.5,x,Acme | 12.5,y,Acme | 1,,Nobody';
    const renamed = { flow: AMOUNTS.replace('name: Post', 'name: Copy'), file: 'copy.csv' };
    await expect(submit(copy, renamed)).rejects.toThrow(
      /already has 3 of its 5 rows.*Row 1 waits.*Row 2 may have been.*Row 3 was posted/s,
    );
    const second = await submit(copy, { ...renamed, mode: 'resume' });
    expect([await play(second), await play(second), await play(second)]).toEqual([4, 5, undefined]);
    await play(first);
    expect(await statuses(second)).toBe('passed uncertain passed passed passed');
    expect((await rows(second))[0].reason).toBe(`It is row 4 of the earlier batch ${first}.`);
  });

  test('of two copies that come at once, one is queued', async () => {
    const { submit } = await sampleHub();
    const both = await Promise.allSettled([submit('customer | Acme'), submit('customer | Acme')]);
    expect(both.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });

  test('a row that is repeated on purpose counts once, and a cancelled one not at all', async () => {
    const { submit, desktop, author, statuses } = await sampleHub();
    const { play } = await desktop('A');
    const first = await submit('customer | Acme | Globex');
    await play(first);
    await author.call('control', { batch: first, action: 'cancel' });
    expect(await play(await submit('customer | Acme', { mode: 'again' }))).toBe(1);
    expect(await statuses(await submit('customer | Acme | Acme | Globex', { mode: 'resume' }))).toBe(
      'passed pending pending',
    );
  });

  test('a posted row that comes back edited is refused, and a new export under the old name is not', async () => {
    const { submit } = await sampleHub();
    const flow = AMOUNTS;
    await submit('customer;amount | Acme;1 | Globex;2', { flow });
    await expect(submit('customer;amount | Acme;1 | Globex;20', { flow, mode: 'resume' })).rejects.toThrow(
      /Row 2 of batch \w+ has changed \(it looks like row 2 now\)/,
    );
    await expect(submit('customer;amount | Acme;7', { flow })).resolves.toBeDefined();
  });

  test("the author's own machine and the team do not post each other's rows", async () => {
    const { submit, statuses } = await sampleHub();
    const { home, run, program } = batchOf('customer | Acme | Globex');
    await run('new', { only: [1] });
    expect(await statuses(await submit('customer | Acme | Globex', { home, mode: 'resume' }))).toBe('passed pending');
    await expect(run('resume')).rejects.toThrow('1 row of it went to the team');
    await expect(submit('customer | Acme')).rejects.toThrow('already has 1 of its 1 row');
    expect(program.saved).toEqual(['Acme']);
  });

  test('a row that halted here is not continued once the team has it', async () => {
    const { submit } = await sampleHub();
    const { home, run, program } = batchOf('customer | Acme');
    program.dies = (moment) => moment === 'typed';
    const [{ trace }] = (await run()).rows;
    await submit('customer | Acme', { home });
    const loaded = await loadFlowFile(join(home, 'post.flow.yaml'));
    await expect(continueRow({ desktop: {} }, loaded, openTrace(trace), { home })).rejects.toThrow('went to the team');
  });

  test('no secret, unused column or repeated setup reaches the hub', async () => {
    const { submit, database } = await sampleHub();
    const typing = (text, label) => FLOW.replace('Press Tab', `Type ${text} into the "${label}" field`);
    const refusals = [
      ['customer;code | Acme;hunter2', { flow: typing('${code}', 'Password') }, 'the column "code" holds secrets'],
      ['customer;pin | Acme;hunter2', { flow: typing('${pin}', 'Code') }, 'the column "pin" holds secrets'],
      ['customer | Acme', { flow: typing('${code}', 'Password'), values: { code: 'hunter2' } }, '"code" is a secret'],
      ['customer | Acme', { flow: typing('hunter2', 'Password') }, 'spells out the secret "Password"'],
      ['customer | Acme', { flow: FLOW.replace('[Press F1]', '[Press the "Save" button]') }, 'each would send this'],
    ];
    for (const [lines, options, words] of refusals) await expect(submit(lines, options)).rejects.toThrow(words);
    const files = { 'post.values.yaml': 'CODE: hunter2' };
    await submit('customer;other | Acme;hunter2', { flow: typing('${CODE}', 'Code'), files });
    const stored = JSON.stringify(await database.query('select * from reprise.batches b, reprise.rows r'));
    expect([stored.includes('Acme'), stored.includes('hunter2')]).toEqual([true, false]);
  });

  test("users' text stays text, in the database and in the workbook", async () => {
    const { submit, desktop, author } = await sampleHub();
    const cells = ["'); drop table reprise.rows; --", '=SUM(A1)', '{"a\\u0000",$1}', 'NULL', '𝒜 ü'];
    const lines = ['customer', ...cells.map((cell) => `"${cell.replaceAll('"', '""')}"`)].join(' | ');
    const batch = await submit(lines, { file: "o'; --.csv" });
    const held = await (await desktop(`A"'; --`)).claim(batch);
    const end = { status: 'passed', reason: 'a\0b \ud800', outputs: { "'": '\0' } };
    await held.report({ commits: [], sentLast: false, end });
    const found = await fetchRows(author, batch);
    expect(found.rows[0]).toMatchObject(end);
    const file = join(scratchFolder(), 'results.xlsx');
    await saveTeamResults(found, file);
    expect((await readSheet(file)).rows.map((row) => row.cells[0])).toEqual(cells);
  });

  test('each role gets only its own calls, and anything else gets nothing', async () => {
    const { hub, authorToken, tokenFor, database } = await sampleHub();
    const [desktop, revoked] = [await tokenFor('A', 'desktop'), await tokenFor('Old', 'author')];
    await revokeToken(hub.store.database, 'Old');
    const forged = `${authorToken.slice(0, -43)}${'A'.repeat(43)}`;
    const ask = async (token, method, path, body?) => {
      const headers = { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) };
      return (await fetch(hub.url + path, { method, headers, body })).status;
    };
    const routes = [
      ...Object.entries(CALLS).map(([name, { roles }]) => ['POST', `/v1/${name}`, roles]),
      ['GET', '/metrics', ['author']],
      ['GET', '/v1/traces/1', ['author']],
      ['PUT', '/v1/traces/1/2', ['desktop']],
    ];
    for (const [method, path, roles] of routes) {
      const statuses = await Promise.all(
        ['', forged, revoked, authorToken, desktop].map((token) => ask(token, method, path)),
      );
      const expected = ['author', 'desktop'].map((role) => (roles.includes(role) ? expect.toBeOneOf([200, 400]) : 403));
      expect([path, ...statuses]).toEqual([path, 401, 401, 401, ...expected]);
    }
    expect(await ask(desktop, 'POST', '/v1/poll', JSON.stringify('x'.repeat(300_000)))).toBe(413);
    expect(JSON.stringify(await database.query('select * from reprise.tokens'))).not.toContain(authorToken.slice(-43));
    const metrics = await fetch(`${hub.url}/metrics`, { headers: { authorization: `Bearer ${authorToken}` } });
    expect(await metrics.text()).toContain('reprise_hub_rows{status="pending"} 0');

    expect(await ask('', 'GET', '/health')).toBe(200);
    for (let count = 0; count < MAX_REQUESTS_PER_MINUTE.stranger; count++) await ask('', 'GET', '/health');
    expect([await ask(forged, 'POST', '/v1/whoami'), await ask(desktop, 'POST', '/v1/whoami', '{}')]).toEqual([
      429, 200,
    ]);
  });

  test('a token travels only over TLS or loopback, and a newer database is refused', async () => {
    const { serve, authorToken, database } = await sampleHub();
    expect(() => new HubClient('http://hub.example.com', authorToken)).toThrow('as plain text');
    await expect(serve({ host: '0.0.0.0' })).rejects.toThrow('give --cert and --key');

    const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(scratchFolder(), name));
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=hub -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], { stdio: 'ignore' });
    await expect(serve({ cert: key, key: cert })).rejects.toThrow('are not a certificate and its key');
    const { url } = await serve({ cert, key });
    await expect(new HubClient(url, authorToken).call('whoami', {})).rejects.toThrow('self-signed certificate');
    const trusting = { ca: readFileSync(cert), agent: false };
    expect(
      await new Promise((resolve) => get(`${url}/health`, trusting, (answer) => resolve(answer.resume().statusCode))),
    ).toBe(200);

    await database.query('insert into reprise.migrations (version) values (999)');
    await expect(serve()).rejects.toThrow('The database was saved by a newer Reprise');
  });
});
