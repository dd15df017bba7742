import type { Flow } from '../../flow/model.ts';
import { passwordsOf } from '../../flow/secrets/passwords.ts';
import type { Noted } from '../../player/options.ts';
import type { RunOptions } from './play-traced.ts';
import type { KeptValues, SealedValues } from './sealed-values.ts';
import { givenByHand } from './values.ts';
import type { Values } from './values.ts';

/** A shorter value may stand inside a secret by chance. */
const MIN_SECRET_PART = 3;

/** Keeps a run's parameters while it may be continued, and drops each one that proves to be a secret. */
export class ValueKeeper {
  private readonly kept: KeptValues;
  private readonly redacts: boolean;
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
    this.redacts = flow.redact.length > 0;
    if (this.redacts && earlier) {
      const listed = Object.entries(earlier.lists ?? {}).map(([name, list]) => [name, [...list]] as [string, string[]]);
      this.kept.memory = {
        remembered: { ...earlier.outputs },
        local: { ...earlier.locals },
        listed: Object.fromEntries(listed),
      };
    }
    this.saving = store.save(this.kept);
  }

  /** The trace has all that a run gathers, unless some of it is redacted there. */
  note({ type, name, value }: Noted): void {
    if (!this.redacts) return;
    const memory = (this.kept.memory ??= { remembered: {}, local: {}, listed: {} });
    if (type === 'listed') (memory.listed[name] ??= []).push(value);
    else memory[type][name] = value;
    this.saving = this.store.save(this.kept);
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
    const gathered = Object.values<Record<string, string | string[]>>(this.kept.memory ?? {});
    for (const byName of gathered)
      for (const [name, value] of Object.entries(byName))
        if ([value].flat().some((text) => text.includes(secret))) Reflect.deleteProperty(byName, name);
    if (found.length + gathered.length > 0) this.saving = this.store.save(this.kept);
  }

  /** `isFinished` means that nothing is left to continue. */
  close(isFinished: boolean): Promise<void> {
    return isFinished ? this.store.remove() : this.saving;
  }
}
