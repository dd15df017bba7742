import type { ActStep, Flow, Step } from '../model.ts';
import { flowCalledBy } from '../traits/table.ts';
import { listsIn } from '../walk.ts';
import type { Phase } from '../workflow/model.ts';

/** Something that a run does. Without `act` it is the work of a person, a model or a subflow, and may be anything. */
export interface Stop {
  readonly path: string;
  readonly act?: ActStep;
  /** The `in:` block that it stands in. Empty outside any. */
  readonly surface: string;
}

/** What stands between `maybe` and its `surely` is not played on every run. `section` follows the setup. */
export type Turn = 'maybe' | 'surely' | 'section';

/** A flow in the order played, with each loop laid out twice so that its end is seen to lead to its start. */
export type Course = readonly (Stop | Turn)[];

/** Each level doubles the course. */
const MAX_LOOPS_LAID_OUT = 3;

const maybe = (course: Course): Course => ['maybe', ...course, 'surely'];

export function courseOfSteps(steps: readonly Step[], surface = '', loops = 0): Course {
  const enabled = steps.filter(({ disabled }) => !disabled);
  const returns = (step: Step) => step.kind === 'act' && step.onSuccess === 'return_phase';
  const courseOfStep = (step: Step): Course => {
    const { path } = step;
    switch (step.kind) {
      case 'act': {
        const stop = [{ path, act: flowCalledBy(step) ? undefined : step, surface }];
        return step.precondition || step.onFailure === 'continue' ? maybe(stop) : stop;
      }
      case 'manual':
      case 'freeform':
        return [{ path, surface }];
      case 'in':
        return courseOfSteps(step.steps, step.surface, loops);
      case 'when':
        return listsIn(step).flatMap((list) => maybe(courseOfSteps(list, surface, loops)));
      case 'repeat':
      case 'foreach': {
        const pass = courseOfSteps(step.steps, surface, loops + 1);
        const passes = loops < MAX_LOOPS_LAID_OUT ? [...pass, ...maybe(pass)] : pass;
        return 'values' in step ? passes : maybe(passes);
      }
      default:
        return [];
    }
  };
  return [
    ...enabled.flatMap((step): Course => (returns(step) ? [...courseOfStep(step), 'maybe'] : courseOfStep(step))),
    ...enabled.filter(returns).map(() => 'surely' as const),
  ];
}

function courseOfPhases(phases: readonly Phase[]): Course {
  const places = new Map(phases.map(({ name }, index) => [name, index]));
  let skippedUntil = 0;
  let loop = { from: phases.length, to: 0 };
  const courses = phases.map((phase, index): Course => {
    if (phase.kind === 'branch') {
      const goal = places.get(phase.goTo) ?? index;
      skippedUntil = Math.max(skippedUntil, goal);
      if (goal < index) loop = { from: Math.min(loop.from, goal), to: index };
      return [];
    }
    const course = phase.kind === 'steps' ? courseOfSteps(phase.steps) : [{ path: phase.path, surface: '' }];
    return index < skippedUntil || (phase.kind === 'steps' && phase.precondition) ? maybe(course) : course;
  });
  const again = maybe(courses.slice(loop.from, loop.to).flat());
  return [...courses.slice(0, loop.to).flat(), ...again, ...courses.slice(loop.to).flat()];
}

/** The setup and the task, in either spelling. */
export const courseOf = ({ setup, steps, workflow }: Flow): Course => [
  ...courseOfSteps(setup),
  'section',
  ...courseOfSteps(steps),
  ...courseOfPhases(workflow?.phases ?? []),
];
