import { passwordsOf, redactedEntriesOf, writtenPasswordsOf } from '../../flow/secrets/passwords.ts';
import { referencesOf } from '../../flow/references.ts';
import { allSteps } from '../../flow/walk.ts';
import type { Run } from '../run/run.ts';

/** Secrets and redacted values that can be told before the run are hidden from its very first event. */
export function hideKnownValues({ session, flow, values: { given }, parent }: Run): void {
  const { privacy, options } = session;
  const { values } = given;
  const { environment = {}, earlier, hiddenBefore = [] } = parent ? { environment: options.environment } : options;
  const declared = (name: string) => flow.params.find((param) => param.name === name);
  const steps = allSteps(flow);
  const wording = steps.map(({ intent }) => intent).join('\n');
  if (!privacy.wording.includes(wording)) privacy.wording += `\n${wording}`;

  const named = steps.flatMap(referencesOf).flatMap((part) => (part.kind === 'name' ? [part.name] : []));
  for (const name of new Set([...named, ...flow.params.map((param) => param.name)])) {
    const param = declared(name);
    if (param ? !param.secret : Object.hasOwn(values, name)) continue;
    const value = [values[name], param?.default, environment[name]].find((found) => typeof found === 'string');
    privacy.conceal(value ?? '');
  }
  for (const { written } of writtenPasswordsOf(flow)) session.discoverSecret(written);
  for (const name of [...passwordsOf(flow).flatMap(({ names }) => names), ...(earlier?.secrets ?? [])]) {
    const given = values[name];
    if (given && !declared(name)?.secret) session.discoverSecret(given);
  }

  const entered = redactedEntriesOf(flow).flatMap(({ written, names }) => [
    written,
    ...names.flatMap((name) => [values[name], declared(name)?.default]),
  ]);
  for (const value of [...hiddenBefore, ...entered, ...(earlier?.redacted ?? [])]) if (value) privacy.redact(value);
}
