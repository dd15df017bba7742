import type { BatchRequest } from '../batch/run-batch.ts';
import type { BatchProgress } from '../batch/batch-session.ts';
import type { Flow } from '../flow/model.ts';
import { counted } from '../flow/words.ts';
import { formatDuration } from '../trace/wording.ts';
import type { ActivityHandle } from './activity/activities.ts';
import type { OpenRuns } from './open-runs.ts';
import { showOnBar } from './run.ts';

function progressWords({ state, done, total, msLeft }: BatchProgress): string {
  if (state === 'locked') return 'Paused: the screen is locked';
  if (total === undefined) return `${counted(done, 'row')} for the team`;
  return `${done} of ${counted(total, 'row')}${msLeft === undefined ? '' : `, ${formatDuration(Math.ceil(msLeft / 1000) * 1000).replace('.0', '')} left`}`;
}

/** Shows each run of a batch on the control bar, which counts rows once there are any, and steps until then. */
export function batchOnBar(
  flow: Flow,
  session: ActivityHandle,
  runs: OpenRuns,
): Required<Pick<BatchRequest, 'listener' | 'onStart' | 'onProgress'>> {
  let progress: string | undefined;
  const update: ActivityHandle['update'] = (change) =>
    session.update({ ...change, ...(progress && { progress }), ...(!session.signal.aborted && { phase: 'active' }) });
  const showSteps = () => showOnBar(flow, { ...session, update });
  let show = showSteps();
  return {
    listener: (event) => show(event),
    onStart(live) {
      runs.live = live;
      show = showSteps();
      update({});
    },
    onProgress(now) {
      progress = progressWords(now);
      update({});
    },
  };
}
