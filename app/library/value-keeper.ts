import type { Flow } from '../flow/model.ts';
import { passwordsOf } from '../flow/passwords.ts';
import type { RunOptions } from './play-traced.ts';
import type { KeptValues, SealedValues } from './sealed-values.ts';
import { givenByHand } from './values.ts';
import type { Values } from './values.ts';

/** A shorter value may stand inside a secret by chance. */
const MIN_SECRET_PART = 3;

/** Keeps a run's parameters while it may be continued, and drops each one that proves to be a secret. */
export class ValueKeeper {
  private readonly kept: KeptValues;
  private saving: Promise<void>;

  constructor(
    private readonly store: SealedValues,
    flow: Flow,
    options: Pick<RunOptions, 'values' | 'environment' | 'earlier'>,
    /** From files and earlier flows, beneath the values in `options`. */
    supplied: Values,
    /** Names whose values come from a spreadsheet, and so need no keeping. */
    except: readonly string[] = [],
  ) {
    const { values = {}, earlier } = options;
    const secrets = new Set([
      ...flow.params.filter(({ secret }) => secret).map(({ name }) => name),
      ...passwordsOf(flow).flatMap(({ names }) => names),
      ...(earlier?.secrets ?? []),
    ]);
    const defaults = flow.params.flatMap(({ name, default: usual }) =>
      usual === undefined ? [] : [[name, usual] as const],
    );
    const plain = Object.entries({ ...Object.fromEntries(defaults), ...supplied, ...values }).filter(
      ([name]) => !secrets.has(name) && !except.includes(name) && !earlier?.lost?.includes(name),
    );
    const typedSecrets = givenByHand(flow, options).filter((name) => secrets.has(name) || !Object.hasOwn(values, name));
    this.kept = {
      values: Object.fromEntries(plain),
      secrets: [...new Set([...(earlier?.secrets ?? []), ...typedSecrets])].filter((name) => !except.includes(name)),
    };
    this.saving = store.save(this.kept);
  }

  dropSecret(secret: string): void {
    const { values, secrets } = this.kept;
    const found = Object.entries(values).filter(
      ([, value]) => value === secret || (value.length >= MIN_SECRET_PART && secret.includes(value)),
    );
    for (const [name] of found) {
      Reflect.deleteProperty(values, name);
      secrets.push(name);
    }
    if (found.length > 0) this.saving = this.store.save(this.kept);
  }

  /** `isFinished` means that nothing is left to continue. */
  close(isFinished: boolean): Promise<void> {
    return isFinished ? this.store.remove() : this.saving;
  }
}
