import * as z from 'zod';
import type { Flow } from '../../flow/model.ts';
import { taskOf, walkSteps } from '../../flow/walk.ts';
import { hashOf } from './digests.ts';

/** What a flow was when it ran a batch. Checks, timeouts and pictures do not change what it posts. */
export const signatureSchema = z.object({ name: z.string(), window: z.string(), actions: z.array(z.string()) });
export type Signature = z.infer<typeof signatureSchema>;

export function signatureOf(flow: Flow): Signature {
  const titles = [flow.surface, ...Object.values(flow.surfaces)].map((surface) => surface?.title);
  return {
    name: flow.name,
    window: hashOf([titles, flow.workflow?.anchors]),
    actions: [...walkSteps(taskOf(flow))].flatMap((step) =>
      step.kind === 'act' ? [hashOf(step.action).slice(0, 12)] : [],
    ),
  };
}

function isPartOf(part: readonly string[], whole: readonly string[]): boolean {
  return whole.reduce((found, action) => found + Number(action === part[found]), 0) === part.length;
}

/** Two of its name, its window and its actions agree. Actions may have been added or removed. */
export function isSameFlow(a: Signature, b: Signature): boolean {
  const doesSame = isPartOf(a.actions, b.actions) || isPartOf(b.actions, a.actions);
  return [a.name === b.name, a.window === b.window, doesSame].filter(Boolean).length >= 2;
}
