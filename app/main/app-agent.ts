import { app } from 'electron';
import { join } from 'node:path';
import { watch } from 'chokidar';
import { Agent } from '../agent/agent.ts';
import type { AgentHost, RunView } from '../agent/desk.ts';
import { readSchedules, schedulesFile } from '../agent/schedule.ts';
import { changeMembership, readMembership } from '../agent/team/membership.ts';
import type { TeamOptions, TeamState } from '../agent/team/worker.ts';
import type { HubClient } from '../batch/team/client.ts';
import { messageOf } from '../desktop/errors.ts';
import type { Flow } from '../flow/model.ts';
import { batchOnBar } from './batch-on-bar.ts';
import { targetsOf } from './run.ts';
import type { Services } from './services.ts';
import { stopKeyOf } from './settings.ts';
import type { Background } from './shell/background.ts';

const TAKE_OVER_RETRY_MS = 15_000;

/** Runs the agent inside the app for as long as there are schedules or a hub to work for, unless another process already does. */
export class AppAgent {
  /** Why the app is not running the schedules itself. */
  refusal?: string;
  private running?: {
    readonly agent: Agent;
    readonly ending: AbortController;
    readonly ended: Promise<void>;
    readonly hub?: HubClient;
  };
  private retry?: NodeJS.Timeout;
  private isStopped = false;

  constructor(
    private readonly services: Omit<Services, 'agent'>,
    private readonly background: Background,
  ) {
    const { home } = services.library;
    // The command changes the schedules too, and its agent their histories.
    const paths = [schedulesFile(home), join(home, 'schedules')];
    watch(home, {
      depth: 1,
      ignoreInitial: true,
      ignored: (path) => path !== home && !paths.some((own) => path.startsWith(own)),
    })
      .on('all', () => void this.sync())
      .on('error', () => undefined);
    services.window.on('hide', () => void this.rest());
  }

  holdOf(id: string): ReturnType<Agent['holdOf']> {
    return this.running?.agent.holdOf(id);
  }

  get teamState(): TeamState {
    return this.running?.agent.team?.state ?? {};
  }

  /** Brings the agent and the tray in line with the schedules and the hub. Gives whether there is work for them. */
  async sync(): Promise<boolean> {
    const { library, team, push } = this.services;
    await team.loaded;
    // Their screens report a damaged file.
    const hasSchedules = (await readSchedules(library.home).catch(() => [])).length > 0;
    const { isPaused } = await readMembership(library.home).catch(() => ({ isPaused: true }));
    const hub = team.joined?.role === 'desktop' ? team.hub : undefined;
    const hasWork = hasSchedules || hub !== undefined;
    if (this.isStopped) return hasWork;
    this.background.stayInTray(hasWork);
    if (this.running && hasWork && this.running.hub === hub) this.running.agent.wake();
    else if (this.running) this.running.ending.abort();
    else if (hasWork) this.start(hub && this.teamOptions(hub, isPaused));
    push('schedules.changed', undefined);
    return hasWork;
  }

  async pauseTeam(isPaused: boolean): Promise<void> {
    const { library, push } = this.services;
    this.running?.agent.team?.setPaused(isPaused);
    this.running?.agent.wake();
    await changeMembership(library.home, () => ({ isPaused }));
    push('team.changed', undefined);
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    this.running?.ending.abort();
    await this.running?.ended;
  }

  private teamOptions(hub: HubClient, isPaused: boolean | undefined): TeamOptions {
    return {
      hub,
      isPaused,
      folder: app.getPath('documents'),
      onStopped: () => void this.pauseTeam(true).catch(console.error),
      onState: () => this.services.push('team.changed', undefined),
    };
  }

  private start(team: TeamOptions | undefined): void {
    const { engine, library, push } = this.services;
    const changed = () => push('schedules.changed', undefined);
    const host: AgentHost = {
      withView: (flow, work) => this.withView(flow, work),
      notify: (notice, about) => this.background.notify(notice, about && 'show-team'),
      rest: () => this.rest(),
      onChange: changed,
    };
    const ending = new AbortController();
    const agent = new Agent(engine, library.home, host, ending.signal, team);
    clearTimeout(this.retry);
    const ended = agent
      .run(() => {
        this.refusal = undefined;
        changed();
      })
      .then(
        () => 0,
        (error: unknown) => {
          this.refusal = messageOf(error);
          changed();
          return TAKE_OVER_RETRY_MS;
        },
      )
      .then((waitMs) => {
        this.running = undefined;
        this.retry = setTimeout(() => void this.sync(), waitMs);
      });
    this.running = { agent, ending, ended, hub: team?.hub };
  }

  /** A person who is using the app would only wait for the workers to start again. */
  private async rest(): Promise<void> {
    const { engine, activities, window } = this.services;
    if (!activities.isBusy && !window.isDestroyed() && !(window.isVisible() && window.isFocused())) await engine.rest();
  }

  private async withView<T>(flow: Flow, work: (view: RunView) => Promise<T>): Promise<T> {
    const { activities, library, runs } = this.services;
    const stopKey = (await stopKeyOf(library.home)).words;
    const plan = { kind: 'running', scheduled: flow.name, stopKey, isTarget: targetsOf(flow) } as const;
    return activities.during(plan, (session) =>
      work({
        ...batchOnBar(flow, session, runs),
        signal: session.signal,
        showCountdown: (countdown) => session.update({ countdown }),
        stepAside: session.stepAside,
      }).finally(() => (runs.live = undefined)),
    );
  }
}
