import type { HaltedRow } from '../batch/halted-row.ts';
import type { SecretsPort } from '../desktop/secrets.ts';
import type { Flow } from '../flow/model.ts';
import type { EarlierRun } from '../library/runs/earlier-run.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import { namesOf } from '../flow/names.ts';
import type { LastRun } from '../library/runs/last-run.ts';
import { valuesBeside } from '../library/runs/values.ts';
import type { Environment, Values } from '../library/runs/values.ts';

/** One field of the form before a run. */
export interface RunInput {
  readonly name: string;
  readonly description?: string;
  readonly secret: boolean;
  /** The run has a value for it even if nothing is typed. */
  readonly optional: boolean;
  readonly value: string;
  /** What the flow itself would use, where `value` is the last run's. */
  readonly usual?: string;
  /** The run that is continued or repeated had a value for it, which is no longer known. */
  readonly lost?: boolean;
  /** It comes from the row's column, and cannot be changed here. */
  readonly fromRow?: boolean;
}

export interface Continued {
  readonly earlier: EarlierRun;
  readonly row?: HaltedRow;
  /** Why a commit of that run is uncertain, if one is. */
  readonly doubt?: string;
  /** The names that the steps still to be played refer to. */
  readonly needed: readonly string[];
}

/** A continued run starts from its own values, and never from a default. */
export async function inputsOf(
  { flow, file }: LoadedFlow,
  store: SecretsPort,
  continued?: Continued,
  last?: LastRun,
): Promise<RunInput[]> {
  const beside = await valuesBeside(file);
  const { earlier, row, needed } = continued ?? {};
  const inputs = namesOf(flow).map(async (name): Promise<RunInput[]> => {
    const param = flow.params.find((declared) => declared.name === name);
    const plain = { name, description: param?.description, secret: false, optional: true };
    const cell = row?.cells[name];
    if (cell !== undefined) return row?.secretCells.includes(name) ? [] : [{ ...plain, value: cell, fromRow: true }];
    const own = earlier?.values[name];
    if (own !== undefined) return [{ ...plain, value: own }];
    if (earlier?.lost.includes(name)) {
      const secret = earlier.secrets.includes(name);
      return needed?.includes(name) ? [{ ...plain, secret, optional: false, value: '', lost: true }] : [];
    }
    const usual = beside[name] ?? param?.default;
    if (last?.lost.includes(name)) return [{ ...plain, optional: false, value: '', usual: usual ?? '', lost: true }];
    if (param && !param.secret)
      return [
        { ...plain, optional: usual !== undefined, value: last?.values[name] ?? usual ?? '', usual: usual ?? '' },
      ];
    const stored = usual ?? process.env[name] ?? (await store.get(name).catch(() => undefined));
    return [{ ...plain, secret: true, optional: stored !== undefined, value: '' }];
  });
  return (await Promise.all(inputs)).flat();
}

/** An undeclared name that is given as a value is traced, so such a secret goes by the environment, which never is. */
export function withSecrets(
  { params }: Flow,
  values: Values,
  secrets: Values,
): { values: Values; environment?: Environment } {
  const declared = Object.entries(secrets).filter(([name]) => params.some((param) => param.name === name));
  return {
    values: { ...values, ...Object.fromEntries(declared) },
    environment: Object.keys(secrets).length > declared.length ? { ...process.env, ...secrets } : undefined,
  };
}
