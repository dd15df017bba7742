export interface MachineFinding {
  readonly check:
    | 'display'
    | 'capture'
    | 'input'
    | 'hooks'
    | 'models'
    | 'secrets'
    | 'tree'
    | 'files'
    | 'programs'
    | 'clipboard'
    | 'practice'
    | 'typing'
    | 'recording'
    | 'replay'
    | 'stop-key';
  /** A `warning` limits what Reprise can do; `failed` keeps it from recording or running. */
  readonly status: 'ok' | 'warning' | 'failed' | 'skipped';
  readonly message: string;
  /** What to do about it. Absent when all is well. */
  readonly advice?: string;
  /** In the self-test. */
  readonly durationMs?: number;
}
