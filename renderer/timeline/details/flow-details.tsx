import { AppWindow, Pencil } from 'lucide-react';
import { labelFor } from '../../../app/flow/display.ts';
import { removeParam } from '../../../app/flow/edit/params.ts';
import { removeItem, setDescription, setEntry, setHandler } from '../../../app/flow/edit/sections.ts';
import { removeSurface, setWindowTitle } from '../../../app/flow/edit/windows.ts';
import { DEFAULT_TIMEOUT_MS } from '../../../app/flow/model.ts';
import type { Flow } from '../../../app/flow/model.ts';
import { namesUsedBy } from '../../../app/flow/names.ts';
import { printAction } from '../../../app/flow/sentences/print.ts';
import { conditionInWords } from '../../../app/flow/traits/conditions.ts';
import { allSteps } from '../../../app/flow/walk.ts';
import { Button, IconButton } from '../../ui/controls/button.tsx';
import { openDialog } from '../../ui/feedback/dialog.tsx';
import { NumberField, TextField } from '../../ui/controls/fields.tsx';
import { Sentence } from '../../ui/sentence.tsx';
import { attempt } from '../../ui/feedback/toasts.tsx';
import { useDraft } from '../../ui/hooks/use-draft.ts';
import { edit } from '../document.ts';
import { UsualValue } from '../value-section.tsx';
import { ItemDialog, ParamDialog, PopupDialog, ResultDialog } from './dialogs.tsx';
import { ListSection } from './list-section.tsx';
import { LocaleField } from './locale-field.tsx';
import { askForSurface, TITLE_HINT } from './surface-fields.tsx';

type Props = { readonly flow: Flow };

const typingInto = (typing: string, change: (text: string, typed: string) => string) => (typed: string) =>
  attempt(() => edit((text) => change(text, typed.trim()), { typing }));

const said = (text: string) => (
  <p className="grow">
    <Sentence text={text} />
  </p>
);

function Programs({ flow }: Props) {
  const { surface, surfaces } = flow;
  const title = useDraft(
    surface?.title ?? '',
    typingInto('window', (text, typed) => (typed ? setWindowTitle(text, typed) : text)),
  );
  const used = allSteps(flow).flatMap((step) => (step.kind === 'in' ? step.surface : []));
  return (
    <>
      <section className="stack">
        {surface && <TextField label="Window" hint={TITLE_HINT} {...title} />}
        <div className="row">
          <p className="grow muted">
            {surface?.command ? `A run opens: ${surface.command}` : 'The program must be open before a run.'}
          </p>
          <Button icon={AppWindow} onClick={() => askForSurface(surface)}>
            {surface?.command ? 'Change…' : 'Open it for me…'}
          </Button>
        </div>
        <LocaleField locale={flow.locale} />
      </section>
      <ListSection
        title="Other programs"
        about={'None. Go to one while you record, or choose "Do it in another program" in a step\'s menu.'}
        items={Object.entries(surfaces).map(([name, other]) => ({
          name: other.title,
          remove: used.includes(name) ? undefined : (text) => removeSurface(text, name),
          content: (
            <>
              {said(`"${other.title}"${other.command ? `, opened with ${other.command}` : ''}`)}
              <IconButton icon={Pencil} label={`Change ${other.title}`} onClick={() => askForSurface(other, name)} />
            </>
          ),
        }))}
      />
    </>
  );
}

function Params({ flow }: Props) {
  const used = namesUsedBy(flow);
  const items = flow.params.map((param) => {
    const name = labelFor(param.name);
    const content = (
      <>
        <div className="grow">
          {param.secret ? (
            <TextField label={name} placeholder="A secret: never written here" value="" disabled onChange={() => {}} />
          ) : (
            <UsualValue param={param} label={name} />
          )}
        </div>
        <IconButton
          icon={Pencil}
          label={`Change ${name}`}
          onClick={() => openDialog(<ParamDialog flow={flow} old={param} />)}
        />
      </>
    );
    return {
      name,
      content,
      remove: flow.workflow || used.includes(param.name) ? undefined : (text: string) => removeParam(text, param.name),
    };
  });
  return (
    <ListSection
      title="Parameters and secrets"
      about="None yet. Select a step that types something, and make its value a parameter."
      items={items}
      add={{ label: 'Add a parameter…', run: () => openDialog(<ParamDialog flow={flow} />) }}
    />
  );
}

function Safeguards({ flow }: Props) {
  const { timeoutMs } = flow.defaults;
  const setWait = (seconds?: number) =>
    edit((text) => setEntry(text, 'defaults', 'timeout', seconds ? `${seconds}s` : undefined), { typing: 'timeout' });
  return (
    <>
      <ListSection
        title="Popups"
        about="None yet. When a popup stops a run, that run offers to answer it from then on."
        add={{ label: 'Add a popup…', run: () => openDialog(<PopupDialog flow={flow} />) }}
        items={flow.handlers.map(({ name, trigger, actions }) => ({
          name: `the popup ${labelFor(name)}`,
          content: said(`When ${conditionInWords(trigger)}: ${actions.map(printAction).join(', ')}`),
          remove: (text) => setHandler(text, name, undefined),
        }))}
      />
      <ListSection
        title="Hidden fields"
        about="None. Passwords are always hidden. Add any other field that runs must not keep a picture of."
        add={{ label: 'Hide a field…', run: () => openDialog(<ItemDialog list="redact" />) }}
        items={flow.redact.map((rule, index) => {
          const name =
            rule.kind === 'label'
              ? `"${rule.label}"`
              : rule.kind === 'id'
                ? rule.id
                : `The area at ${rule.box.x}, ${rule.box.y}`;
          return { name, content: said(name), remove: (text) => removeItem(text, 'redact', index) };
        })}
      />
      <ListSection
        title="Results"
        about="A run reports all that it remembered. Add a result to report a value made from those."
        add={{ label: 'Add a result…', run: () => openDialog(<ResultDialog />) }}
        items={Object.entries(flow.exports).map(([name, value]) => ({
          name: labelFor(name),
          content: said(`${labelFor(name)}: ${value}`),
          remove: (text) => setEntry(text, 'exports', name, undefined),
        }))}
      />
      <ListSection
        title="Where it runs"
        about="On any computer."
        add={{ label: 'Limit it…', run: () => openDialog(<ItemDialog list="skip_unless_env" />) }}
        items={flow.skipUnlessEnv.map((name, index) => ({
          name,
          content: said(`Only where "${name}" is set`),
          remove: (text) => removeItem(text, 'skip_unless_env', index),
        }))}
      />
      <section className="stack">
        <NumberField
          label="Each step waits at most this many seconds"
          hint="Raise it for a slow program. A run never waits longer than it needs to."
          usual={DEFAULT_TIMEOUT_MS / 1000}
          value={timeoutMs && timeoutMs / 1000}
          onChange={(seconds) => attempt(() => setWait(seconds))}
        />
      </section>
    </>
  );
}

/** What belongs to the flow as a whole. */
export function FlowDetails({ flow }: Props) {
  const description = useDraft(flow.description ?? '', typingInto('description', setDescription));
  return (
    <div className="scroll padded stack loose step-editor">
      <section className="stack">
        <TextField label="What it is for" {...description} />
      </section>
      {!flow.workflow && <Programs flow={flow} />}
      <Params flow={flow} />
      {!flow.workflow && <Safeguards flow={flow} />}
    </div>
  );
}
