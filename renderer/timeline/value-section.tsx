import { Calculator, KeyRound, Pencil, Replace, Variable } from 'lucide-react';
import { useState } from 'react';
import { makeParameter, setParam, setValue, withoutUnusedParams } from '../../app/flow/edit/params.ts';
import type { Flow, Param, Step } from '../../app/flow/model.ts';
import { freeTextOf } from '../../app/flow/sentences/print.ts';
import { nameFromLabel, plainText, reference, splitTemplate, TODAY } from '../../app/flow/template.ts';
import { labelOf } from '../overlay/ready-steps.tsx';
import { Button } from '../ui/controls/button.tsx';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { TextField } from '../ui/controls/fields.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { useDraft } from '../ui/hooks/use-draft.ts';
import { askForCalculation } from './add/calculation-dialog.tsx';
import { nameFrom, ParamDialog } from './details/dialogs.tsx';
import { edit, forgetValue } from './document.ts';
import { writtenSentence } from './paths.ts';
import type { LatestRun } from './run-button.tsx';
import { sourcesAt } from './sources.ts';

interface ParameterDialogProps {
  readonly path: string;
  readonly suggested: string;
  readonly value?: string;
  readonly secret: boolean;
}

function ParameterDialog({ path, suggested, value, secret }: ParameterDialogProps) {
  const [name, setName] = useState(suggested);

  async function make() {
    edit((text) => makeParameter(text, path, nameFrom(name), { secret }));
    if (secret && value) await forgetValue(value);
  }

  const description = secret
    ? "Its value leaves the flow, with the earlier versions and runs that hold it. That cannot be undone. Reprise asks for it, or takes it from this computer's password store."
    : `Reprise asks for it before each run, and offers "${value}".`;
  return (
    <Dialog
      title={secret ? 'Make it a secret' : 'Make it a parameter'}
      description={description}
      submit={{ label: secret ? 'Make a secret' : 'Make a parameter', run: make }}
    >
      <TextField label="Name" value={name} onChange={setName} />
    </Dialog>
  );
}

export function UsualValue({ param, label = 'Usual value' }: { readonly param: Param; readonly label?: string }) {
  const field = useDraft(param.default ?? '', (typed) =>
    attempt(() =>
      edit((text) => setParam(text, { ...param, default: typed.trim() || undefined }), {
        typing: `default ${param.name}`,
      }),
    ),
  );
  return <TextField label={label} placeholder="None" {...field} />;
}

/** What the step types, chooses or expects, and where that comes from. */
export function ValueSection({
  flow,
  step,
  latest,
}: {
  readonly flow: Flow;
  readonly step: Step;
  readonly latest: LatestRun;
}) {
  const template = freeTextOf(writtenSentence(step) ?? '');
  if (!template) return null;
  const [only, ...others] = splitTemplate(template);
  const named = only?.kind === 'name' && others.length === 0 ? only.name : undefined;
  const param = flow.params.find((declared) => declared.name === named);
  const name = named === TODAY && !param ? undefined : named;
  const value = param ? param.default : plainText(template);
  const use = (name: string) => () =>
    edit((text) => withoutUnusedParams(text, setValue(text, step.path, reference(name))));
  const sources = sourcesAt(flow, step.path, latest?.outputs).map(({ name, label }) => ({
    label,
    icon: Variable,
    run: use(name),
  }));
  const calculate = !flow.workflow && (
    <>
      <Menu trigger={<Button icon={Replace}>Use another value</Button>} groups={[sources]} />
      <Button icon={Calculator} onClick={() => askForCalculation(flow, step, latest?.outputs)}>
        Work it out…
      </Button>
    </>
  );
  if (name === undefined && value === undefined) return <section className="row wrap">{calculate}</section>;

  const isSecret = name !== undefined && (param?.secret ?? !param);
  const label = step.kind === 'act' && 'target' in step.action ? labelOf(step.action.target) : 'value';
  const suggested =
    name ??
    nameFromLabel(
      label,
      flow.params.map((taken) => taken.name),
    );
  const ask = (secret: boolean) => () =>
    openDialog(<ParameterDialog path={step.path} suggested={suggested} value={value} secret={secret} />);

  return (
    <section className="stack">
      <p>
        {name === undefined ? (
          <>
            The value is always <b>{value}</b>.
          </>
        ) : (
          <>
            <Sentence text={template} />{' '}
            {isSecret
              ? 'is a secret. It is never written in the flow or its runs.'
              : 'is a parameter. Reprise asks for it before each run.'}
          </>
        )}
      </p>
      {param && !isSecret && <UsualValue param={param} />}
      {!isSecret && (
        <div className="row wrap">
          {!param && (
            <Button icon={Variable} onClick={ask(false)}>
              Make it a parameter
            </Button>
          )}
          {param && (
            <Button icon={Pencil} onClick={() => openDialog(<ParamDialog flow={flow} old={param} />)}>
              Rename…
            </Button>
          )}
          <Button icon={KeyRound} onClick={ask(true)}>
            Make it a secret
          </Button>
          {calculate}
        </div>
      )}
    </section>
  );
}
