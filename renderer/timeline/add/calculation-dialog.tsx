import { useState } from 'react';
import { plainWords } from '../../../app/flow/display.ts';
import { setValue, withoutUnusedParams } from '../../../app/flow/edit/params.ts';
import type { Flow, Step } from '../../../app/flow/model.ts';
import { reference, TODAY } from '../../../app/flow/template.ts';
import { isoDay } from '../../../app/values/date.ts';
import { dayOf } from '../../../app/values/notation.ts';
import { Dialog, openDialog } from '../../ui/feedback/dialog.tsx';
import { SelectField, TextField } from '../../ui/controls/fields.tsx';
import { Notice } from '../../ui/feedback/notice.tsx';
import { sourcesAt } from '../sources.ts';
import type { Outputs } from '../sources.ts';
import { exampleOf, expressionOf, FORMATS, OPERATIONS } from './calculation.ts';
import { edit } from '../document.ts';

function CalculationDialog({
  flow,
  step,
  outputs,
}: {
  readonly flow: Flow;
  readonly step: Step;
  readonly outputs: Outputs;
}) {
  const sources = sourcesAt(flow, step.path, outputs);
  const [source, setSource] = useState(TODAY);
  const [operation, setOperation] = useState(OPERATIONS[0]!);
  const [args, setArgs] = useState<readonly string[]>(['30']);
  const [format, setFormat] = useState('');
  const [tried, setTried] = useState<string>();
  const known = sources.find(({ name }) => name === source)?.example;
  const example = tried ?? known ?? '';
  const expression = expressionOf({ source, operation, args, format }, flow.locale);
  const today = dayOf(isoDay());
  const result =
    expression && (source === TODAY || example !== '') ? exampleOf(expression, example, today, flow.locale) : undefined;

  function choose(label: string) {
    setOperation(OPERATIONS.find((each) => each.label === label) ?? operation);
    setArgs([]);
    setFormat('');
  }

  const use = () =>
    expression && edit((text) => withoutUnusedParams(text, setValue(text, step.path, reference(expression))));
  return (
    <Dialog
      title="Work the value out"
      description={plainWords(step.intent)}
      submit={{ label: 'Use it', disabled: !expression || result?.error !== undefined, run: use }}
    >
      <div className="field-row">
        <SelectField
          label="Start from"
          options={sources.map(({ name, label }) => [name, label] as const)}
          value={source}
          onChange={(name) => (setSource(name), setTried(undefined))}
        />
        {source !== TODAY && typeof example === 'string' && (
          <TextField label="For example" value={example} onChange={setTried} />
        )}
      </div>
      <SelectField
        label="Then"
        options={OPERATIONS.map(({ label }) => [label, label] as const)}
        value={operation.label}
        onChange={choose}
      />
      <div className="field-row">
        {operation.asks.map(({ label }, at) => (
          <TextField
            key={label}
            label={label}
            value={args[at] ?? ''}
            onChange={(typed) =>
              setArgs(operation.asks.map((_, other) => (other === at ? typed : (args[other] ?? ''))))
            }
          />
        ))}
        {operation.gives !== 'text' && (
          <SelectField
            label="Written as"
            options={[['', 'Usual'], ...FORMATS[operation.gives].map((each) => [each, each] as const)]}
            value={format}
            onChange={setFormat}
          />
        )}
      </div>
      {result && (
        <Notice tone={result.error ? 'warn' : 'info'}>
          {result.error ?? (
            <>
              That gives <b>{result.text}</b>
            </>
          )}
        </Notice>
      )}
    </Dialog>
  );
}

export const askForCalculation = (flow: Flow, step: Step, outputs: Outputs = {}) =>
  openDialog(<CalculationDialog flow={flow} step={step} outputs={outputs} />);
