import type { Target } from '../../flow/sentence-model.ts';

/** What one click in the timeline does about a flag. */
export type Fix =
  /** Point at the target in the live window. */
  | { readonly kind: 'point' }
  /** Point at what shows that the step has worked. */
  | { readonly kind: 'check' }
  | { readonly kind: 'not-secret' }
  | { readonly kind: 'record-again' }
  | { readonly kind: 'delete' }
  | { readonly kind: 'ask-commit' }
  /** Another target for the same step. */
  | { readonly kind: 'retarget'; readonly label: string; readonly target: Target };

/** Something that the analyst should look at in a step. */
export interface Concern {
  readonly message: string;
  readonly fix: Fix;
}

export const concern = (kind: Exclude<Fix['kind'], 'retarget'>, message: string): Concern => ({
  message,
  fix: { kind },
});
