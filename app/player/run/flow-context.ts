import type { Flow } from '../../flow/model.ts';
import type { Session } from './session.ts';
import type { Values } from '../store/values.ts';

/** A flow with its values, in its session. */
export interface FlowContext {
  readonly session: Session;
  readonly flow: Flow;
  readonly values: Values;
  /** Present for a called flow. */
  readonly parent?: FlowContext;
}
