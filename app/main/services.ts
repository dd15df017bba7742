import type { BrowserWindow } from 'electron';
import type { Library } from '../library/library.ts';
import type { RunningEngine } from '../workers/engine.ts';
import type { Activities } from './activity/activities.ts';
import type { AppAgent } from './app-agent.ts';
import type { AppTeam } from './app-team.ts';
import type { Push } from './ipc/map.ts';
import type { OpenRuns } from './open-runs.ts';

/** What each feature's calls are given. */
export interface Services {
  readonly engine: RunningEngine;
  readonly library: Library;
  readonly runs: OpenRuns;
  readonly activities: Activities;
  readonly agent: AppAgent;
  readonly team: AppTeam;
  /** The main window. */
  readonly window: BrowserWindow;
  readonly push: Push;
}
