import type { ActivityPushes } from '../activity/activities.ts';
import { assistCalls } from '../assist.ts';
import type { AssistPushes } from '../assist.ts';
import { batchCalls } from '../batch.ts';
import type { BatchPushes } from '../batch.ts';
import { inspectCalls } from '../inspect.ts';
import { libraryCalls } from '../library.ts';
import type { LibraryPushes } from '../library.ts';
import { liveCalls } from '../live.ts';
import { practiceCalls } from '../practice.ts';
import { recordCalls } from '../record.ts';
import { runHistoryCalls } from '../run-history.ts';
import { runCalls } from '../run.ts';
import type { RunPushes } from '../run.ts';
import { scheduleCalls } from '../schedules.ts';
import type { SchedulePushes } from '../schedules.ts';
import { selfTestCalls } from '../self-test.ts';
import type { Services } from '../services.ts';
import { settingsCalls } from '../settings.ts';
import type { SettingsPushes } from '../settings.ts';
import { sharingCalls } from '../sharing.ts';
import type { SharingPushes } from '../sharing.ts';
import type { Command } from '../shell/menu.ts';
import { shellCalls } from '../shell/menu.ts';
import { teamCalls } from '../team.ts';
import type { TeamPushes } from '../team.ts';
import { treeCalls } from '../tree.ts';

/** Everything that a page may ask. A feature adds its file here, and the renderer's `ask` gets its types. */
export function allCalls(services: Services) {
  return {
    ...services.activities.calls,
    ...assistCalls(services),
    ...batchCalls(services),
    ...inspectCalls(services),
    ...libraryCalls(services),
    ...liveCalls(services),
    ...practiceCalls(services),
    ...recordCalls(services),
    ...runCalls(services),
    ...runHistoryCalls(services),
    ...scheduleCalls(services),
    ...selfTestCalls(services),
    ...settingsCalls(services),
    ...shellCalls(services),
    ...sharingCalls(services),
    ...teamCalls(services),
    ...treeCalls(services),
  };
}

export type Calls = ReturnType<typeof allCalls>;

/** Everything that the pages are told unasked. */
export interface Pushes
  extends
    ActivityPushes,
    AssistPushes,
    BatchPushes,
    LibraryPushes,
    RunPushes,
    SchedulePushes,
    SettingsPushes,
    SharingPushes,
    TeamPushes {
  command: Command;
}

export type Push = <Name extends keyof Pushes>(name: Name, payload: Pushes[Name]) => void;
