import { join } from 'node:path';
import { changeMembership, readMembership, teamFolder } from '../agent/team/membership.ts';
import type { Membership } from '../agent/team/membership.ts';
import { HubClient, storedToken, TOKEN_NAME } from '../batch/team/client.ts';
import type { Answers } from '../batch/team/protocol.ts';
import { messageOf, RepriseError } from '../desktop/errors.ts';
import { rm } from '../desktop/file-changes.ts';
import { counted } from '../flow/words.ts';
import { writeWhole } from '../trace/files.ts';
import type { Services } from './services.ts';
import type { Background } from './shell/background.ts';
import { systemFetch } from './system-fetch.ts';

const REFRESH_MS = 30_000;

/** The hub that the app has joined. An author's app follows what waits for a decision there. */
export class AppTeam {
  joined?: Membership['hub'];
  hub?: HubClient;
  overview?: Answers['overview'];
  /** Why the hub cannot be used now. */
  problem?: string;
  /** This machine has no secret store, so the token lasts until the app ends. */
  isTokenUnsaved = false;
  readonly loaded: Promise<void>;
  private readonly traces: string;
  private rounds = 0;

  constructor(
    private readonly services: Pick<Services, 'engine' | 'library' | 'push'>,
    private readonly background: Background,
  ) {
    this.traces = join(teamFolder(services.library.home), 'traces');
    this.loaded = this.load().catch((error: unknown) => void (this.problem = messageOf(error)));
    void this.loaded.then(() => this.refresh());
    setInterval(() => void this.refresh(), REFRESH_MS).unref();
  }

  /** Throws if there is none. */
  get client(): HubClient {
    if (this.hub) return this.hub;
    throw new RepriseError('INVALID_ARGS', 'Join a hub on the Team screen first.');
  }

  async join(address: string, token: string): Promise<void> {
    const { engine, library } = this.services;
    const hub = new HubClient(address, token, systemFetch);
    const joined = { address: hub.address, ...(await hub.call('whoami', {})) };
    const { secrets } = engine.desktop;
    this.isTokenUnsaved = !(await secrets.available());
    if (!this.isTokenUnsaved) await secrets.set(TOKEN_NAME, token.trim());
    await changeMembership(library.home, () => ({ hub: joined, isPaused: false }));
    Object.assign(this, { hub, joined, overview: undefined, problem: undefined });
    await this.refresh();
  }

  /** What was allowed was allowed to that hub's authors. */
  async leave(): Promise<void> {
    const { engine, library } = this.services;
    await changeMembership(library.home, () => ({ hub: undefined, isPaused: undefined, allowed: [] }));
    Object.assign(this, { hub: undefined, joined: undefined, overview: undefined, problem: undefined });
    if (await engine.desktop.secrets.available()) await engine.desktop.secrets.delete(TOKEN_NAME);
  }

  /** It never throws. The last overview stands while the hub is out of reach. */
  async refresh(): Promise<void> {
    const { hub, joined } = this;
    if (!hub || joined?.role !== 'author') return;
    const round = ++this.rounds;
    const answer = await hub.call('overview', {}).catch(messageOf);
    if (hub !== this.hub || (round !== this.rounds && typeof answer !== 'string')) return;
    this.problem = typeof answer === 'string' ? answer : undefined;
    if (typeof answer === 'string') return;
    const before = this.overview?.uncertain ?? [];
    this.overview = answer;
    const fresh = answer.uncertain.filter(({ claim }) => before.every((row) => row.claim !== claim));
    const notice = {
      title: `${counted(fresh.length, 'row')} of the team may have gone through`,
      body: 'Look in the program, then decide.',
    };
    if (fresh.length > 0) this.background.notify(notice, 'show-attention');
    if (JSON.stringify(before) !== JSON.stringify(answer.uncertain)) this.services.push('team.changed', undefined);
  }

  /** Gives the file of an uncertain row's trace. It is deleted when the app next starts. */
  async fetchTrace(claim: string): Promise<string> {
    const file = join(this.traces, `${claim}.trace.zip`);
    await writeWhole(file, await this.client.fetchTrace(claim), { flush: false });
    return file;
  }

  private async load(): Promise<void> {
    const { engine, library } = this.services;
    this.joined = (await readMembership(library.home)).hub;
    await rm(this.traces, { recursive: true, force: true }).catch(() => undefined);
    const token = this.joined && (await storedToken(engine.desktop.secrets).catch(() => undefined));
    if (this.joined && token) this.hub = new HubClient(this.joined.address, token, systemFetch);
  }
}
