import { useState } from 'react';
import type { ReactNode } from 'react';
import { plainWords } from '../../../app/flow/display.ts';
import { pathAt } from '../../../app/flow/edit/paths.ts';
import type { Place } from '../../../app/flow/edit/step-nodes.ts';
import { moveStep, wrapSteps } from '../../../app/flow/edit/steps.ts';
import { setSurface } from '../../../app/flow/edit/windows.ts';
import type { EachSource, Flow, Step, Surface } from '../../../app/flow/model.ts';
import { nameFromLabel } from '../../../app/flow/template.ts';
import { Dialog, openDialog } from '../../ui/feedback/dialog.tsx';
import { NumberField, SelectField } from '../../ui/controls/fields.tsx';
import { ConditionField } from '../condition-field.tsx';
import { isComplete, SurfaceFields } from '../details/surface-fields.tsx';
import { edit } from '../document.ts';
import { lastPartOf } from '../edits.ts';
import { LoopFields } from './loop-fields.tsx';
import { PlaceField } from './places.tsx';
import { StepRange } from './step-range.tsx';

const USUAL_MAX_PASSES = 10;

interface OfStep {
  readonly flow: Flow;
  readonly step: Step;
}

interface RangeDialogProps {
  readonly title: string;
  readonly step: Step;
  /** Gives the flow's new text. Absent while the dialog is incomplete. */
  readonly change: ((text: string, last: string) => string) | undefined;
  readonly select?: string;
  readonly children: ReactNode;
}

/** The frame of every dialog that changes some steps together. */
function RangeDialog({ title, step, change, select, children }: RangeDialogProps) {
  const [last, setLast] = useState(() => lastPartOf(step.path));
  const run = () => change && edit((text) => change(text, last), { select });
  return (
    <Dialog title={title} description={plainWords(step.intent)} submit={{ label: 'Apply', disabled: !change, run }}>
      {children}
      <StepRange first={step} last={last} onChange={setLast} />
    </Dialog>
  );
}

function WhenDialog({ step }: OfStep) {
  const [when, setWhen] = useState<string>();
  return (
    <RangeDialog
      title="Do it only when…"
      step={step}
      change={when ? (text, last) => wrapSteps(text, step.path, last, { when }) : undefined}
    >
      <ConditionField label="When" onChange={setWhen} />
    </RangeDialog>
  );
}

function RepeatDialog({ step }: OfStep) {
  const [until, setUntil] = useState<string>();
  const [max, setMax] = useState<number>();
  const change = (text: string, last: string) =>
    wrapSteps(text, step.path, last, { until: until ?? '', max: max ?? USUAL_MAX_PASSES });
  return (
    <RangeDialog title="Repeat it until…" step={step} change={until ? change : undefined}>
      <ConditionField label="Until" onChange={setUntil} />
      <NumberField
        label="At most this many times"
        hint="The run fails if that is not enough."
        usual={USUAL_MAX_PASSES}
        value={max}
        onChange={setMax}
      />
    </RangeDialog>
  );
}

function EachDialog({ step }: OfStep) {
  const [source, setSource] = useState<EachSource>();
  return (
    <RangeDialog
      title="Repeat it for each…"
      step={step}
      change={source && ((text, last) => wrapSteps(text, step.path, last, source))}
    >
      <LoopFields onChange={setSource} />
    </RangeDialog>
  );
}

function InDialog({ flow, step }: OfStep) {
  const known = Object.entries(flow.surfaces).map(([name, { title }]) => [name, title] as const);
  const [chosen, setChosen] = useState(known[0]?.[0] ?? '');
  const [surface, setNew] = useState<Surface>({ title: '' });
  const name = chosen || nameFromLabel(surface.title, Object.keys(flow.surfaces));
  const change = (text: string, last: string) =>
    wrapSteps(chosen ? text : setSurface(text, name, surface), step.path, last, { in: name });
  return (
    <RangeDialog
      title="Do it in another program"
      step={step}
      change={chosen || isComplete(surface) ? change : undefined}
    >
      {known.length > 0 && (
        <SelectField label="Which one" options={[...known, ['', 'A new one']]} value={chosen} onChange={setChosen} />
      )}
      {!chosen && <SurfaceFields surface={surface} onChange={setNew} />}
    </RangeDialog>
  );
}

function MoveDialog({ flow, step }: OfStep) {
  const usual = { endOf: step.path.startsWith('steps') ? 'setup' : 'steps' };
  const [place, setPlace] = useState<Place>(usual);
  return (
    <RangeDialog
      title="Move it to another part"
      step={step}
      select={pathAt(flow, place)}
      change={(text, last) => moveStep(text, step.path, place, last)}
    >
      <PlaceField place={place} usual={usual} onChange={setPlace} />
    </RangeDialog>
  );
}

const DIALOGS = { when: WhenDialog, repeat: RepeatDialog, each: EachDialog, in: InDialog, move: MoveDialog };

export function askAboutSteps(kind: keyof typeof DIALOGS, flow: Flow, step: Step): void {
  const Chosen = DIALOGS[kind];
  openDialog(<Chosen flow={flow} step={step} />);
}
