import { Bookmark, Keyboard, ListChecks, MousePointerClick, SquareCheck, Table2, X } from 'lucide-react';
import { useState } from 'react';
import type { Picture } from '../../app/flow/model.ts';
import type { SentenceAction, Target } from '../../app/flow/sentence-model.ts';
import { printAction, printCondition, printTarget } from '../../app/flow/sentences/print.ts';
import { literal, nameFromLabel } from '../../app/flow/template.ts';
import type { Pointed } from '../../app/assist/pointing.ts';
import { Button, IconButton } from '../ui/controls/button.tsx';
import { CheckField, TextField } from '../ui/controls/fields.tsx';
import { Busy, Notice } from '../ui/feedback/notice.tsx';
import { Sentence } from '../ui/sentence.tsx';

export interface ReadyStep {
  readonly sentence: string;
  readonly picture?: Picture;
  /** A second step that goes with it. */
  readonly then?: string;
}

export interface ReadyStepsProps {
  readonly value?: Pointed;
  readonly loading: boolean;
  readonly error?: string;
  /** The text under the pointer. */
  readonly text?: string;
  readonly onStep: (step: ReadyStep) => unknown;
  /** Given while an existing step's target is pointed at, so that no new step is offered. */
  readonly onTarget?: (pointed: Pick<Pointed, 'target' | 'picture'>) => unknown;
  /** Given where the pointer is in a table. */
  readonly onTable?: () => void;
  readonly onClose: () => void;
}

export const nounOf = (target: Target) => ('noun' in target ? target.noun : undefined);
export const labelOf = (target: Target) =>
  target.kind === 'label' ? target.label : target.kind === 'cell' ? target.column : 'value';

/** The steps that make sense for what was picked in the live view. */
export function ReadySteps({
  value: pointed,
  loading,
  error,
  text,
  onStep,
  onTarget,
  onTable,
  onClose,
}: ReadyStepsProps) {
  const [typed, setTyped] = useState('');
  const [byPlace, setByPlace] = useState(false);
  if (loading) return <Busy>Looking at it…</Busy>;

  const target = (byPlace && pointed?.inEndRow) || pointed?.target;
  const end = pointed?.inEndRow && 'within' in pointed.inEndRow ? pointed.inEndRow.within?.end : undefined;
  const noun = target && nounOf(target);
  const act = (action: SentenceAction) => () =>
    onStep({ sentence: printAction(action), picture: target === pointed?.target ? pointed?.picture : undefined });
  const shown = text ?? (target?.kind === 'label' ? target.label : undefined);

  const heading = (
    <div className="row">
      <h3 className="grow">
        {target ? <Sentence text={printTarget(target).replace(/^t/, 'T')} /> : 'Nothing to act on here'}
      </h3>
      {onTarget && pointed && (
        <Button look="primary" onClick={() => onTarget(pointed)}>
          Use this target
        </Button>
      )}
      <IconButton icon={X} label="Pick something else" onClick={onClose} />
    </div>
  );
  if (onTarget) return heading;

  return (
    <>
      {heading}
      {error && <Notice tone="bad">{error}</Notice>}
      {!target && !shown && !onTable && <p className="muted">Click a button, a field or some text.</p>}
      {end && <CheckField label={`Always the ${end} row, whatever it holds`} value={byPlace} onChange={setByPlace} />}
      {(noun === 'field' || noun === 'dropdown') && (
        <TextField
          label={noun === 'field' ? 'Text to type' : 'Option to choose'}
          value={typed}
          onChange={setTyped}
          autoFocus
        />
      )}
      <div className="row wrap">
        {target && noun === 'field' && (
          <Button
            icon={Keyboard}
            look="primary"
            disabled={!typed}
            onClick={act({ kind: 'fill', target, text: literal(typed) })}
          >
            Type into it
          </Button>
        )}
        {target && noun === 'dropdown' && (
          <Button
            icon={Keyboard}
            look="primary"
            disabled={!typed}
            onClick={act({ kind: 'select', target, option: literal(typed) })}
          >
            Choose it
          </Button>
        )}
        {target && noun === 'checkbox' && (
          <Button icon={SquareCheck} onClick={act({ kind: 'set-checked', target, checked: true })}>
            Tick it
          </Button>
        )}
        {target && (
          <Button icon={MousePointerClick} onClick={act({ kind: 'click', target, how: 'single' })}>
            Click it
          </Button>
        )}
        {shown && (
          <Button
            icon={ListChecks}
            onClick={() => onStep({ sentence: printCondition({ kind: 'page-shows', text: literal(shown) }) })}
          >
            Check for it
          </Button>
        )}
        {target && target.kind !== 'pictured' && (
          <Button
            icon={Bookmark}
            onClick={() =>
              onStep({ sentence: printAction({ kind: 'remember', target, name: nameFromLabel(labelOf(target)) }) })
            }
          >
            Remember it
          </Button>
        )}
        {onTable && (
          <Button icon={Table2} onClick={onTable}>
            Read the whole table
          </Button>
        )}
      </div>
    </>
  );
}
