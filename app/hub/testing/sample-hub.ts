import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { hashOf } from '../../batch/ledger/digests.ts';
import { HubClient } from '../../batch/team/client.ts';
import { fetchRows } from '../../batch/team/results.ts';
import { submitBatch } from '../../batch/team/submit.ts';
import { FLOW } from '../../batch/testing/sample-batch.ts';
import { loadFlowFile } from '../../library/flows/flow-file.ts';
import { scratchFolder } from '../../trace/testing/sample-run.ts';
import { serveHub } from '../serve.ts';
import { sweep } from '../sweep.ts';
import { createToken } from '../tokens.ts';
import { startPostgres } from './postgres.ts';

const COMMIT = { key: 'steps.2', intent: 'Press the "Submit" button' };
const sent = (...states) => states.map((state) => ({ ...COMMIT, state }));
const ended = (status, more = {}) => ({ status, outputs: {}, ...more });

/** What a desktop may report. */
export const EVIDENCE = {
  passed: {
    commits: sent('sending', 'confirmed'),
    sentLast: true,
    end: ended('passed', { outputs: { number: '07' } }),
  },
  rejected: { commits: sent('sending', 'rejected'), sentLast: false, end: ended('failed', { cause: 'rejected' }) },
  halted: { commits: [], sentLast: false, end: ended('blocked', { cause: 'missing', reason: 'No such field.' }) },
  unsent: { commits: [], sentLast: false },
  killed: { commits: sent('sending'), sentLast: false },
};

/** Gives a way to start a hub on an empty database, of a PostgreSQL that the file's tests share. */
export function useHubs() {
  let postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres?.stop());

  return async function sampleHub(options = {}) {
    const database = await postgres.createDatabase();
    const logged = [];
    async function serve(more = {}) {
      const log = (message) => logged.push(message);
      const hub = await serveHub({
        database: database.url,
        host: '127.0.0.1',
        port: 0,
        claimSeconds: 100,
        log,
        ...more,
      });
      onTestFinished(() => hub.close());
      return hub;
    }
    const hub = await serve(options);
    const tokenFor = (name, role) => createToken(hub.store.database, name, role);
    const authorToken = await tokenFor('Finance', 'author');
    const author = new HubClient(hub.url, authorToken);

    /** Speaks the protocol as a desktop would, with no program behind it. */
    async function desktop(name, url = hub.url, token?) {
      const client = new HubClient(url, token ?? (await tokenFor(name, 'desktop')));
      const presence = { desktop: hashOf(name).slice(0, 16), name: 'pc' };
      async function claim(batch, id = randomUUID(), more = {}) {
        const { granted } = await client.call('claim', { ...presence, batch, claim: id, ...more });
        const ids = { desktop: presence.desktop, claim: id };
        return (
          granted && {
            ...granted,
            ids,
            renew: async () => (await client.call('renew', ids)).isHeld,
            mark: async () => (await client.call('mark', { ...ids, ...COMMIT })).permitMs !== undefined,
            report: (kind) => client.call('report', { ...ids, evidence: EVIDENCE[kind] ?? kind }),
          }
        );
      }
      /** Gives the number of the row, if it got one. */
      async function play(batch, kind = 'passed') {
        const held = await claim(batch);
        if (held && EVIDENCE[kind].commits.length > 0) await held.mark();
        await held?.report(kind);
        return held?.row;
      }
      return { client, claim, play, poll: (more = {}) => client.call('poll', { ...presence, ...more }) };
    }

    /** The lines of the data are parted by ` | `. Each time from another machine, unless `home` is given. */
    async function submit(
      lines,
      { flow = FLOW, file = 'orders.csv', files = {}, home = scratchFolder(), ...request } = {},
    ) {
      const texts = { ...files, 'post.flow.yaml': flow, [file]: lines.replaceAll(' | ', '\n') };
      for (const [name, text] of Object.entries(texts)) writeFileSync(join(home, name), text);
      const loaded = await loadFlowFile(join(home, 'post.flow.yaml'));
      return (await submitBatch(author, loaded, { home, data: join(home, file), mode: 'new', ...request })).batch;
    }

    /** Lets pg-boss find that no desktop has been heard from. */
    async function expire() {
      await database.query(`update reprise_jobs.job set heartbeat_on = now() - interval '1 hour' where state = 'active';
        update reprise_jobs.queue set monitor_claim_on = null, monitor_on = null`);
      await hub.store.jobs.boss.supervise();
    }
    const rows = async (batch) => (await fetchRows(author, batch)).rows;

    return {
      ...{ hub, database, logged, author, authorToken, serve, tokenFor, desktop, submit, expire, rows },
      lapse: () => expire().then(() => sweep(hub.store)),
      statuses: async (batch) => (await rows(batch)).map(({ status }) => status).join(' '),
    };
  };
}
