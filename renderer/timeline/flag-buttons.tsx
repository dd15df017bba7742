import { setParam, withoutUnusedParams } from '../../app/flow/edit/params.ts';
import { setSentence, setStepOptions } from '../../app/flow/edit/steps.ts';
import type { Step } from '../../app/flow/model.ts';
import { referencesOf } from '../../app/flow/references.ts';
import type { Flag } from '../../app/recorder/recording.ts';
import { Button } from '../ui/controls/button.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { selectStep } from './document.ts';
import { remove } from './edits.ts';
import { fixing, useFlags } from './flag-fixes.ts';
import { showPane } from './pane.ts';
import { recordHere } from './record-steps.tsx';

function buttonFor(flag: Flag, step: Step): { label: string; run: () => unknown } | undefined {
  const { fix, path } = flag;
  const change = (edit: (text: string) => string) => () => fixing((other) => other === flag, edit);
  switch (fix.kind) {
    case 'point':
      return { label: 'Point at the target', run: () => showPane('live', path) };
    case 'check':
      return { label: 'Point at what shows it worked', run: () => showPane('live') };
    case 'record-again':
      return { label: 'Record steps after it', run: recordHere };
    case 'delete':
      return { label: 'Delete this step', run: () => remove(path) };
    case 'not-secret': {
      const names = referencesOf(step).flatMap((part) => (part.kind === 'name' ? [part.name] : []));
      return {
        label: 'It is not a secret',
        run: change((text) => names.reduce((now, name) => setParam(now, { name }), text)),
      };
    }
    case 'reword':
      // The picture shows the row as it was.
      return {
        label: fix.label,
        run: change((text) => {
          const reworded = setSentence(text, path, fix.sentence);
          return withoutUnusedParams(
            text,
            fix.keepsPicture ? reworded : setStepOptions(reworded, path, { picture: undefined }),
          );
        }),
      };
    case 'ask-commit':
      return undefined;
  }
}

/** One button for each thing that the recorder flagged or offered. */
export function FlagButtons({ step }: { readonly step: Step }) {
  const { flags, offers } = useFlags(step);
  const buttons = [...flags, ...offers].flatMap((flag) => buttonFor(flag, step) ?? []);
  if (buttons.length === 0) return null;
  const press = (run: () => unknown) => () => {
    selectStep(step.path);
    void attempt(run);
  };
  return (
    <div className="row wrap step-question" role="group" aria-label="Fixes for this step">
      <span className="grow small muted">{offers[0]?.message}</span>
      {[...new Map(buttons.map(({ label, run }) => [label, run]))].map(([label, run]) => (
        <Button key={label} onClick={press(run)}>
          {label}
        </Button>
      ))}
    </div>
  );
}
