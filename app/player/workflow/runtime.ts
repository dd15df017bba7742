import { readWindowTree } from '../../desktop/tree.ts';
import { familyOf } from '../../desktop/window-family.ts';
import type { WorkflowAction } from '../../flow/workflow/model.ts';
import { describeNode } from '../../locate/selectors/describe.ts';
import type { Call, Run, WorkflowRuntime } from '../run/run.ts';
import { explained } from '../store/calculate.ts';
import { performAction } from './actions.ts';
import { WorkflowJudge } from './conditions.ts';
import { Context } from './context.ts';
import { PhasePlayer } from './phases.ts';

const MAX_CHANGES_LOGGED = 20;
const LAST_READING_MS = 1500;

function explain(error: unknown): never {
  throw explained(error);
}

async function withSnapshot(context: Context, call: Call, action: WorkflowAction & { scope: string }): Promise<void> {
  const outline = async () => {
    const elements = await context.elements(call, { scope: action.scope, selector: '>> *' }, 'all');
    return new Set(elements.map(({ node }) => describeNode(call.session.privacy.scrubTree({ ...node, children: [] }))));
  };
  const hasTree = (await context.elements(call, { scope: action.scope, selector: '*' }, 'first'))[0]?.inTree;
  const before = hasTree ? await outline() : undefined;
  await performAction(context, call, action);
  if (!before) return;
  await call.run.win?.settle(call.progress).catch(() => undefined);
  const after = await outline();
  const only = (sign: string, these: Set<string>, those: Set<string>) =>
    [...these].filter((line) => !those.has(line)).map((line) => `${sign} ${line}`);
  const changes = [...only('-', before, after), ...only('+', after, before)].slice(0, MAX_CHANGES_LOGGED);
  call.progress.log(changes.length > 0 ? `The tree changed:\n${changes.join('\n')}` : 'The tree did not change');
}

/** The tree as it is now or, from a program that does not answer at once, as it was last read. */
async function noteTree({ finder }: Context, call: Call): Promise<void> {
  const { last, port } = finder;
  const window = last?.window ?? call.run.win?.root;
  if (!window) return;
  const reading = call.session.engine.desktop.windows
    .list()
    .then((all) => readWindowTree(port, window, familyOf(window, all)));
  const fresh = await Promise.race([reading, call.progress.pause(LAST_READING_MS)]).catch(() => undefined);
  const tree = fresh ?? (last?.tree.treeless.some(({ id }) => id === window.id) ? undefined : last?.tree.index.root);
  if (tree) call.session.emit({ type: 'tree', call: call.id, tree });
}

export function createWorkflowRuntime(run: Run): WorkflowRuntime {
  const context = Context.of(run);
  const { workflow } = run.flow;
  let judge: WorkflowJudge | undefined;
  return {
    playPhases: () => (workflow ? new PhasePlayer(context, workflow).play() : Promise.resolve()),
    perform: (action, call) =>
      (workflow?.actionSnapshot && 'scope' in action
        ? withSnapshot(context, call, action)
        : performAction(context, call, action)
      ).catch(explain),
    holds: (condition, call) => (judge = new WorkflowJudge(context, call)).holds(condition).catch(explain),
    seen: () => judge?.seen && `${judge.seen}.`,
    noteHalt: (call) => noteTree(context, call),
    close: () => context.anchors.release(),
  };
}
