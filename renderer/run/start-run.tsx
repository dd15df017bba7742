import { Play } from 'lucide-react';
import { useState } from 'react';
import { labelFor, plainWords } from '../../app/flow/display.ts';
import { useBatchScreen } from '../batch/store.ts';
import { ask } from '../shell/ipc.ts';
import type { Answer } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { saveNow } from '../timeline/document.ts';
import { Button } from '../ui/controls/button.tsx';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { CheckField, TextField } from '../ui/controls/fields.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { attempt, complain } from '../ui/feedback/toasts.tsx';
import { ago } from '../ui/words.ts';

export interface RunRequest {
  readonly flowId: string;
  readonly from?: string;
  readonly to?: string;
  readonly continues?: string;
  /** The run whose values the form starts from, when it is not the newest. */
  readonly like?: string;
  readonly stepping?: boolean;
}

type Needs = Answer<'run.prepare'>;
type Values = Readonly<Record<string, string>>;

interface Launch {
  readonly request: RunRequest;
  readonly needs: Needs;
  /** What to do once it has passed. */
  readonly next?: () => unknown;
}

async function run(
  { request, needs: { row }, next }: Launch,
  values: Values = {},
  secrets: Values = {},
  again: string[] = [],
) {
  const { flowId } = request;
  const { runId, status, reason, warnings } = await ask('run.start', { ...request, values, secrets, again });
  warnings.forEach(complain);
  if (next && status === 'passed') return attempt(next);
  const hasHalted = status !== 'passed' && status !== 'stopped';
  if (!row) return go(hasHalted && runId ? { screen: 'run', runId } : { screen: 'flow', flowId });
  const ending = { status, runId, warnings, reason: status === 'passed' ? `Row ${row.number} passed.` : reason };
  useBatchScreen.setState({ ending });
  if (hasHalted && !runId && reason) complain(reason);
  // An uncertain row is decided among the rows.
  go(hasHalted && runId && status !== 'uncertain' ? { screen: 'run', runId } : { screen: 'batch', flowId });
}

function RowNotice({ number, isLeftBehind, startsOver }: NonNullable<Needs['row']>) {
  if (!isLeftBehind) return undefined;
  return (
    <Notice tone={startsOver ? 'info' : 'warn'} title={`The batch has moved on since row ${number}`}>
      {startsOver
        ? 'The form no longer holds this row, so it starts again from its first step. None of it was posted.'
        : 'Part of this row was posted. Bring the program back to where the row stopped before you continue.'}
    </Notice>
  );
}

function RunDialog(launch: Launch) {
  const { request, needs } = launch;
  const { name, inputs, row, sent, before, doubt, canKeepSecrets, stopKey } = needs;
  const [typed, setTyped] = useState<Values>(Object.fromEntries(inputs.map(({ name, value }) => [name, value])));
  const [again, setAgain] = useState<string[]>([]);
  const [keep, setKeep] = useState(false);
  const [areBlank, setBlank] = useState(false);
  const hasLost = inputs.some(({ lost, secret }) => lost && !secret);
  const plain = inputs.filter(({ secret }) => !secret);
  const isAsBefore = before !== undefined && plain.every((input) => typed[input.name] === input.value);
  const usual = plain.flatMap((input) => (input.usual === undefined ? [] : [[input.name, input.usual] as const]));
  const isUsual = usual.every(([key, value]) => typed[key] === value);
  const isWhole = request.from === undefined && request.to === undefined;
  const given = (secret: boolean) =>
    Object.fromEntries(
      inputs
        .filter((input) => input.secret === secret && !input.fromRow && (!secret || typed[input.name]))
        .map(({ name }) => [name, typed[name] ?? '']),
    );

  async function submit() {
    const missing = inputs.find(
      ({ name, optional, lost, secret }) => !optional && !typed[name] && (lost ? secret || !areBlank : isWhole),
    );
    if (missing) throw new Error(`Type "${labelFor(missing.name)}" first.`);
    if (keep) for (const [name, value] of Object.entries(given(true))) await ask('secrets.set', { name, value });
    attempt(() => run(launch, given(false), given(true), again));
  }

  return (
    <Dialog
      title={`${request.continues ? 'Continue' : 'Run'}${row ? ` row ${row.number} of` : ''} "${name}"`}
      description={`Reprise takes the mouse and keyboard. Touching either pauses it, and ${stopKey} stops it.`}
      submit={{ label: request.continues ? 'Continue' : 'Run', icon: Play, run: submit }}
    >
      {doubt && (
        <Notice tone="warn" title={`${request.continues ? 'This' : 'The last'} run may have gone through`}>
          {doubt}
          {request.continues && ' If it did not go through, tick "Send again" below.'}
        </Notice>
      )}
      {before && isAsBefore && !doubt && (before.hasPosted || !isUsual) && (
        <Notice
          tone={before.hasPosted ? 'warn' : 'info'}
          actions={
            !isUsual && (
              <Button onClick={() => setTyped({ ...typed, ...Object.fromEntries(usual) })}>Use the usual values</Button>
            )
          }
        >
          {before.hasPosted
            ? `These values were posted ${ago(before.startedAt)}. Running them again posts them twice.`
            : `These are the values that it was run with ${ago(before.startedAt)}.`}
        </Notice>
      )}
      {row && <RowNotice {...row} />}
      {hasLost && (
        <Notice
          tone="warn"
          title={`Some of ${request.continues ? 'this' : 'the last'} run's values are no longer known`}
        >
          Type them into the empty fields{request.continues && ', as they were when the run started'}.
        </Notice>
      )}
      {inputs.map(({ name, description, secret, optional, fromRow }) => (
        <TextField
          key={name}
          label={labelFor(name)}
          hint={description}
          readOnly={fromRow}
          type={secret ? 'password' : 'text'}
          placeholder={secret && optional ? 'Stored. Type here only to use another.' : undefined}
          value={typed[name] ?? ''}
          onChange={(value) => setTyped({ ...typed, [name]: value })}
        />
      ))}
      {hasLost && <CheckField label="What I leave empty is meant to be empty" value={areBlank} onChange={setBlank} />}
      {canKeepSecrets && (
        <CheckField
          label="Keep secrets in this computer's password store"
          hint="Then you are not asked again."
          value={keep}
          onChange={setKeep}
        />
      )}
      {!canKeepSecrets && inputs.some(({ secret }) => secret) && (
        <p className="muted small">
          This computer has no password store, so Reprise asks for secrets each time and never writes them down.
        </p>
      )}
      {sent.length > 0 && (
        <Notice tone="info" title="Already sent">
          What the earlier run sent is not sent again, unless you tick it here.
        </Notice>
      )}
      {sent.map(({ key, intent }) => (
        <CheckField
          key={key}
          label={`Send again: ${plainWords(intent)}`}
          hint="It reaches the business system a second time."
          value={again.includes(key)}
          onChange={(on) => setAgain(on ? [...again, key] : again.filter((other) => other !== key))}
        />
      ))}
    </Dialog>
  );
}

/** Runs at once when there is nothing to ask. */
export async function startRun(request: RunRequest, next?: Launch['next']): Promise<void> {
  await saveNow();
  const needs = await ask('run.prepare', request);
  const mustAsk =
    needs.inputs.some(({ secret, optional }) => !secret || !optional) ||
    needs.row !== undefined ||
    needs.sent.length > 0 ||
    needs.doubt !== undefined ||
    (request.like !== undefined && needs.before?.hasPosted);
  if (mustAsk) openDialog(<RunDialog {...{ request, needs, next }} />);
  else await run({ request, needs, next });
}

export const runAgain = (flowId: string, runId: string) => startRun({ flowId, like: runId });
