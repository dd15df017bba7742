import { Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { removeParam, renameParam } from '../../app/flow/edit/params.ts';
import { setDescription, setHandler, setWindowTitle } from '../../app/flow/edit/sections.ts';
import type { Flow } from '../../app/flow/model.ts';
import { referencesOf } from '../../app/flow/references.ts';
import { printAction } from '../../app/flow/sentences/print.ts';
import { conditionWords } from '../../app/flow/traits/conditions.ts';
import { IconButton } from '../ui/button.tsx';
import { Dialog, openDialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { attempt } from '../ui/toasts.tsx';
import { useDraft } from '../ui/use-draft.ts';
import { edit } from './document.ts';
import { allSteps } from '../../app/flow/walk.ts';
import { LocaleField } from './locale-field.tsx';
import { UsualValue } from './value-section.tsx';

function RenameParameter({ name: old }: { readonly name: string }) {
  const [name, setName] = useState(old);
  return (
    <Dialog
      title="Rename the parameter"
      description="Every step that uses it follows."
      submit={{ label: 'Rename', run: () => edit((text) => renameParam(text, old, name.trim().replace(/\s+/g, '_'))) }}
    >
      <TextField label="Name" value={name} onChange={setName} />
    </Dialog>
  );
}

const typingInto = (typing: string, change: (text: string, typed: string) => string) => (typed: string) =>
  attempt(() => edit((text) => change(text, typed.trim()), { typing }));

/** What belongs to the flow as a whole. */
export function FlowDetails({ flow }: { readonly flow: Flow }) {
  const description = useDraft(flow.description ?? '', typingInto('description', setDescription));
  const title = useDraft(
    flow.surface?.title ?? '',
    typingInto('window', (text, typed) => (typed ? setWindowTitle(text, typed) : text)),
  );
  const used = new Set(
    allSteps(flow)
      .flatMap(referencesOf)
      .map((part) => part.kind === 'name' && part.name),
  );

  return (
    <div className="scroll padded stack loose step-editor">
      <section className="stack">
        <TextField label="What it is for" {...description} />
        {flow.surface && (
          <TextField
            label="Window"
            hint="Part of its title. Leave out what changes, such as a date or a document's name."
            {...title}
          />
        )}
        {!flow.workflow && <LocaleField locale={flow.locale} />}
      </section>
      <section className="stack">
        <h3>Parameters and secrets</h3>
        {flow.params.length === 0 && (
          <p className="muted">None yet. Select a step that types something, and make its value a parameter.</p>
        )}
        {flow.params.map((param) => (
          <div key={param.name} className="row" style={{ alignItems: 'end' }}>
            <div className="grow">
              {param.secret ? (
                <TextField
                  label={param.name}
                  placeholder="A secret: never written here"
                  value=""
                  disabled
                  onChange={() => {}}
                />
              ) : (
                <UsualValue param={param} label={param.name} />
              )}
            </div>
            <IconButton
              icon={Pencil}
              label={`Rename ${param.name}`}
              onClick={() => openDialog(<RenameParameter name={param.name} />)}
            />
            {!flow.workflow && !used.has(param.name) && (
              <IconButton
                icon={Trash2}
                label={`Remove ${param.name}, which no step uses`}
                onClick={() => edit((text) => removeParam(text, param.name))}
              />
            )}
          </div>
        ))}
      </section>
      <section className="stack">
        <h3>Popups</h3>
        {flow.handlers.length === 0 && (
          <p className="muted">None yet. When a popup stops a run, that run offers to deal with it from then on.</p>
        )}
        {flow.handlers.map(({ name, trigger, actions }) => (
          <div key={name} className="row">
            <p className="grow">
              <Sentence text={`When ${conditionWords(trigger)}: ${actions.map(printAction).join(', ')}`} />
            </p>
            {!flow.workflow && (
              <IconButton
                icon={Trash2}
                label={`Remove the popup ${name}`}
                onClick={() => edit((text) => setHandler(text, name, undefined))}
              />
            )}
          </div>
        ))}
      </section>
    </div>
  );
}
