import { useState } from 'react';
import { setSurface } from '../../../app/flow/edit/windows.ts';
import type { Surface } from '../../../app/flow/model.ts';
import { useWindows } from '../../recorder/window-gallery.tsx';
import { ask } from '../../shell/ipc.ts';
import { Dialog, openDialog } from '../../ui/feedback/dialog.tsx';
import { CheckField, NumberField, SelectField, TextField } from '../../ui/controls/fields.tsx';
import { attempt } from '../../ui/feedback/toasts.tsx';
import { edit } from '../document.ts';

export const TITLE_HINT = "Part of its title. Leave out what changes, such as a date or a document's name.";

export const isComplete = ({ title, command }: Surface): boolean => title.trim() !== '' && command?.trim() !== '';

interface SurfaceFieldsProps {
  readonly surface: Surface;
  readonly onChange: (surface: Surface) => void;
}

/** Which window a flow works in, and how its program is started. */
export function SurfaceFields({ surface, onChange }: SurfaceFieldsProps) {
  const { title, command, reuse } = surface;
  const { value: windows = [] } = useWindows();
  const [found, setFound] = useState<string>();
  const change = (part: Partial<Surface>) => onChange({ ...surface, ...part });

  async function takeFrom(windowId: string) {
    const open = await ask('windows.surface', windowId);
    setFound(open.command);
    change({ title: open.title, ...(command !== undefined && { command: open.command ?? command }) });
  }

  return (
    <>
      <SelectField
        label="Fill this in from an open window"
        options={[['', 'Choose…'], ...windows.map((window) => [window.id, window.title] as const)]}
        value=""
        onChange={(id) => id && attempt(() => takeFrom(id))}
      />
      <TextField label="Window title" hint={TITLE_HINT} value={title} onChange={(typed) => change({ title: typed })} />
      <CheckField
        label="Open the program for me"
        value={command !== undefined}
        onChange={(opens) =>
          change(opens ? { command: found ?? '', reuse: true } : { command: undefined, reuse: undefined })
        }
      />
      {command !== undefined && (
        <div className="stack indented">
          <TextField
            label="The program, and any file to open with it"
            hint="Put double quotes around a path that has spaces."
            value={command}
            onChange={(typed) => change({ command: typed })}
          />
          <CheckField
            label="Only if it is not open already"
            value={reuse === true}
            onChange={(on) => change({ reuse: on || undefined })}
          />
        </div>
      )}
    </>
  );
}

function SurfaceDialog({ name, initial }: { readonly name?: string; readonly initial: Surface }) {
  const [surface, setChanged] = useState(initial);
  const [width, setWidth] = useState(initial.size?.width);
  const [height, setHeight] = useState(initial.size?.height);
  const size = width && height ? { width, height } : undefined;
  const save = () => edit((text) => setSurface(text, name, { ...surface, title: surface.title.trim(), size }));
  return (
    <Dialog
      title="The program and its window"
      description="A run finds the window by its title."
      submit={{ label: 'Save', disabled: !isComplete(surface) || !width !== !height, run: save }}
    >
      <SurfaceFields surface={surface} onChange={setChanged} />
      <div className="field-row">
        <NumberField label="Resize it to this width" usual="As it is" value={width} onChange={setWidth} />
        <NumberField label="And this height" usual="As it is" value={height} onChange={setHeight} />
      </div>
    </Dialog>
  );
}

/** Without a name, it is about the flow's own window. */
export const askForSurface = (initial: Surface = { title: '' }, name?: string) =>
  openDialog(<SurfaceDialog name={name} initial={initial} />);
