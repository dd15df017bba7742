import { basename } from 'node:path';
import * as z from 'zod';
import { allowFlow, readMembership } from '../agent/team/membership.ts';
import { CALLS } from '../batch/team/protocol.ts';
import { fetchRows, saveTeamResults } from '../batch/team/results.ts';
import { submitBatch } from '../batch/team/submit.ts';
import { progressWords } from '../batch/team/wording.ts';
import { loadFlowFile } from '../library/flows/flow-file.ts';
import { askForResultsFile, ofBatch } from './batch.ts';
import { call, nothing } from './ipc/call.ts';
import type { Services } from './services.ts';

export interface TeamPushes {
  /** The membership, this desktop's part, or the rows that wait for a decision. */
  'team.changed': undefined;
}

const texts = z.record(z.string(), z.string());

export function teamCalls({ library, runs, team, agent, window, push }: Services) {
  const { home } = library;
  async function changed(): Promise<void> {
    await Promise.all([agent.sync(), team.refresh()]);
    push('team.changed', undefined);
  }

  return {
    /** It answers at once, with what the hub last said. */
    'team.view': call(nothing, async () => {
      await team.loaded;
      const { joined, overview, problem, isTokenUnsaved } = team;
      const { allowed, isPaused = false } = await readMembership(home);
      return {
        joined,
        hasToken: team.hub !== undefined,
        isTokenUnsaved,
        problem,
        batches: overview?.batches.map((batch) => ({ ...batch, progress: progressWords(batch) })),
        desktops: overview?.desktops,
        desk: { ...agent.teamState, isPaused, allowed, refusal: agent.refusal },
      };
    }),
    'team.refresh': call(nothing, () => team.refresh()),

    'team.join': call(z.object({ address: z.string(), token: z.string() }), ({ address, token }) =>
      team.join(address, token).then(changed),
    ),
    'team.leave': call(nothing, () => team.leave().then(changed)),

    'team.submit': call(
      ofBatch.extend({ values: texts, mode: z.enum(['check', 'new', 'resume', 'again']) }),
      async ({ flowId, source, ...request }) => {
        const answer = await submitBatch(team.client, await loadFlowFile(library.fileOf(flowId)), {
          ...source,
          ...request,
          home,
        });
        if (answer.batch) await team.refresh();
        return answer;
      },
    ),
    'team.control': call(CALLS.control.input, (input) => team.client.call('control', input).then(changed)),
    'team.wake': call(CALLS.wake.input, (input) => team.client.call('wake', input).then(changed)),
    'team.decide': call(CALLS.decide.input, (input) => team.client.call('decide', input).finally(changed)),
    'team.trace': call(z.uuid(), async (claim) => runs.idOf(await team.fetchTrace(claim))),

    'team.saveResults': call(z.string(), async (batch) => {
      const found = await fetchRows(team.client, batch);
      const file = await askForResultsFile(window, found.batch.file.replace(/[\\/]/g, '_'));
      if (file !== undefined) await saveTeamResults(found, file);
      return file && basename(file);
    }),

    'team.takeRows': call(z.boolean(), (isOn) => agent.pauseTeam(!isOn)),
    /** With no permissions, it takes back what the flow was allowed. */
    'team.allow': call(
      z.object({ flow: z.string(), permissions: z.array(z.string()).readonly() }),
      ({ flow, permissions }) => allowFlow(home, flow, permissions).then(changed),
    ),
  };
}
