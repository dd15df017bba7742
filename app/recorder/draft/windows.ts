import type { Step, Surface } from '../../flow/model.ts';
import { nameFromLabel } from '../../flow/template.ts';

interface Placed {
  readonly steps: Step[];
  readonly surfaces: Record<string, Surface>;
  /** Each step's path, by the one that it had. */
  readonly paths: ReadonlyMap<string, string>;
}

/** Puts the steps of each further window in an `in` block. `windows` has one for each step, or none for the first window. */
export function inTheirWindows(flat: readonly Step[], windows: readonly (Surface | undefined)[]): Placed {
  const names = new Map<Surface, string>();
  const paths = new Map<string, string>();
  const steps: Step[] = [];
  let block: Step[] = [];
  for (const [index, step] of flat.entries()) {
    const window = windows[index];
    if (window && window !== windows[index - 1]) {
      const surface = names.get(window) ?? nameFromLabel(window.title, names.values());
      names.set(window, surface);
      steps.push({ kind: 'in', path: `steps.${steps.length}`, intent: `In ${surface}`, surface, steps: (block = []) });
    }
    const path = window ? `steps.${steps.length - 1}.steps.${block.length}` : `steps.${steps.length}`;
    paths.set(step.path, path);
    (window ? block : steps).push(path === step.path ? step : { ...step, path });
  }
  return { steps, paths, surfaces: Object.fromEntries([...names].map(([window, name]) => [name, window])) };
}
