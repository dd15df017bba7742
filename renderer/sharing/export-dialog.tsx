import { Share } from 'lucide-react';
import { useState } from 'react';
import type { FrameBox } from '../../app/desktop/geometry.ts';
import { labelFor, plainWords } from '../../app/flow/display.ts';
import { setDescription } from '../../app/flow/edit/sections.ts';
import type { Contents } from '../../app/library/export/contents.ts';
import type { Choices } from '../../app/library/export/last-choices.ts';
import { changeSettings } from '../settings/store.ts';
import { ask } from '../shell/ipc.ts';
import { changingFile, saveNow } from '../timeline/document.ts';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { CheckField, TextField } from '../ui/controls/fields.tsx';
import { Busy, Notice } from '../ui/feedback/notice.tsx';
import { Segments } from '../ui/controls/tabs.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { PictureReview } from './picture-review.tsx';
import { tellSaved } from './saved.ts';
import './export.css';

const formats = [
  ['flow', 'Flow, to run elsewhere'],
  ['page', 'Process document, as a web page'],
  ['word', 'Process document, for Word'],
] as const;

const toggled = (list: readonly string[], item: string, on: boolean) =>
  on ? [...list, item] : list.filter((other) => other !== item);

interface ExportProps {
  readonly flowId: string;
  readonly contents: Contents;
  readonly last: Choices;
  readonly purpose: string;
  readonly author: string;
}

function ExportDialog({ flowId, contents, last, ...known }: ExportProps) {
  const { outside } = contents;
  const [purpose, setPurpose] = useState(known.purpose);
  const [author, setAuthor] = useState(known.author);
  const [as, setAs] = useState<(typeof formats)[number][0]>('flow');
  const [choices, setChoices] = useState(last);
  const { blackOut, dropPictures, dropValues } = choices;
  const isForRuns = as === 'flow';
  const values = contents.values.filter(({ isOnlyUsual }) => isForRuns || !isOnlyUsual);
  const leaving = useLoaded(`${flowId} ${isForRuns}`, () => ask('sharing.pictures', { flowId, isForRuns, choices }));

  function choose(changes: Partial<Choices>) {
    const next = { ...choices, ...changes };
    setChoices(next);
    if (changes.dropValues) leaving.reload();
    attempt(() => ask('sharing.keepChoices', { flowId, choices: next }));
  }

  function setBoxes(name: string, boxes: FrameBox[]) {
    const all = Object.entries({ ...blackOut, [name]: boxes });
    choose({ blackOut: Object.fromEntries(all.filter(([, some]) => some.length > 0)) });
  }

  async function keepPurpose() {
    const { text, revision } = await ask('library.read', flowId);
    await ask('library.save', { flowId, revision, text: setDescription(text, purpose.trim()), reason: 'edited' });
  }

  async function save() {
    if (purpose !== known.purpose) await changingFile(keepPurpose);
    if (author !== known.author) await changeSettings({ author: author.trim() || undefined });
    tellSaved(await ask('sharing.export', { flowId, as, choices }));
  }

  return (
    <Dialog
      title="Export"
      description="The file will hold the steps and all that you see here. What you leave out stays in your own flow."
      wide
      submit={{ label: 'Save the file…', icon: Share, run: save }}
    >
      <Segments label="Kind of file" options={formats} value={as} onChange={setAs} />
      {!isForRuns && (
        <div className="field-row export-about">
          <TextField
            label="Purpose"
            hint="Why the task is done. It is kept with the flow."
            value={purpose}
            onChange={setPurpose}
          />
          <TextField label="Author" value={author} onChange={setAuthor} />
        </div>
      )}
      {isForRuns && outside.length > 0 && (
        <Notice tone="warn">The flow also needs these, which the file will not hold: {outside.join(', ')}.</Notice>
      )}
      <h3>Values</h3>
      {values.length === 0 && <p className="muted">The file will hold none.</p>}
      <div className="review-values">
        {values.map(({ value, places, param, secret, redacted }) =>
          secret || redacted ? (
            <p key={value} className="muted">
              {secret
                ? `A password is always left out. A run asks for "${labelFor(param)}".`
                : `A hidden field's value is always left out. A run asks for "${labelFor(param)}".`}
            </p>
          ) : (
            <CheckField
              key={value}
              label={value}
              hint={
                dropValues.includes(value)
                  ? `Left out: a run asks for "${labelFor(param)}"`
                  : plainWords(places.join('; '))
              }
              value={!dropValues.includes(value)}
              onChange={(kept) => choose({ dropValues: toggled(dropValues, value, !kept) })}
            />
          ),
        )}
      </div>
      <h3>
        Pictures{' '}
        <span className="muted small">
          {isForRuns ? 'Each shows only its target.' : 'Only labels and captions can be read.'} Drag over anything else
          that should be blacked out.
        </span>
      </h3>
      {leaving.value?.length === 0 && (
        <p className="muted">
          {isForRuns ? 'The flow holds none.' : 'There are none yet. Run the flow once, and each step gets its window.'}
        </p>
      )}
      {leaving.error && <Notice tone="bad">{leaving.error}</Notice>}
      {leaving.loading && !leaving.value && <Busy>Taking other data out of the pictures…</Busy>}
      <ul className="review-pictures" aria-label="Pictures">
        {leaving.value?.map(({ name, png, label, warning }) => (
          <PictureReview
            key={name}
            label={label}
            png={png}
            warning={warning}
            boxes={blackOut[name] ?? []}
            dropped={dropPictures.includes(name)}
            onBoxes={(boxes) => setBoxes(name, boxes)}
            onDrop={(dropped) => choose({ dropPictures: toggled(dropPictures, name, dropped) })}
          />
        ))}
      </ul>
    </Dialog>
  );
}

export async function startExport(flowId: string): Promise<void> {
  await saveNow();
  openDialog(<ExportDialog flowId={flowId} {...await ask('sharing.contents', flowId)} />);
}
