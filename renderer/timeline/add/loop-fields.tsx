import { FolderOpen } from 'lucide-react';
import { useState } from 'react';
import type { EachSource } from '../../../app/flow/model.ts';
import { literal } from '../../../app/flow/template.ts';
import { ask } from '../../shell/ipc.ts';
import { Button } from '../../ui/controls/button.tsx';
import { LinesField, TextField } from '../../ui/controls/fields.tsx';
import { Segments } from '../../ui/controls/tabs.tsx';
import { ValueField } from '../value-field.tsx';

const KINDS = [
  ['values', 'Value of a list'],
  ['rows', 'Row of a table'],
  ['files', 'File in a folder'],
] as const;

interface Filled {
  readonly kind: (typeof KINDS)[number][0];
  readonly values: string;
  readonly rows: string;
  readonly key: string;
  readonly files: string;
}

function filledFrom(source: EachSource = { values: [] }): Filled {
  const blank = { values: '', rows: '', key: '', files: '' };
  if ('values' in source)
    return { ...blank, kind: 'values', values: source.values.filter((value) => typeof value === 'string').join('\n') };
  return 'rows' in source
    ? { ...blank, kind: 'rows', rows: source.rows, key: source.key }
    : { ...blank, kind: 'files', files: source.files };
}

function sourceOf({ kind, ...typed }: Filled): EachSource | undefined {
  const [rows, key, files] = [typed.rows.trim(), typed.key.trim(), typed.files.trim()];
  const values = typed.values.split('\n').flatMap((line) => line.trim() || []);
  if (kind === 'values') return values.length > 0 ? { values } : undefined;
  if (kind === 'rows') return rows && key ? { rows, key } : undefined;
  return files ? { files } : undefined;
}

interface LoopFieldsProps {
  readonly initial?: EachSource;
  /** Undefined while it is incomplete. */
  readonly onChange: (source: EachSource | undefined) => void;
}

/** What a loop goes through. */
export function LoopFields({ initial, onChange }: LoopFieldsProps) {
  const [filled, setFilled] = useState(() => filledFrom(initial));
  const { kind } = filled;

  function change(part: Partial<Filled>) {
    setFilled({ ...filled, ...part });
    onChange(sourceOf({ ...filled, ...part }));
  }

  const field = (name: Exclude<keyof Filled, 'kind'>) => ({
    value: filled[name],
    onChange: (text: string) => change({ [name]: text }),
  });
  async function browse() {
    const path = await ask(kind === 'rows' ? 'batch.choose' : 'schedules.chooseFolder');
    if (path !== undefined) change({ [kind]: literal(path) });
  }

  return (
    <div className="stack">
      <Segments label="For each" options={KINDS} value={kind} onChange={(chosen) => change({ kind: chosen })} />
      {kind === 'values' && <LinesField label="The values, one on each line" {...field('values')} />}
      {kind === 'rows' && <ValueField label="A spreadsheet, or a remembered table" {...field('rows')} />}
      {kind === 'files' && (
        <ValueField label="The folder" hint="End it with /*.pdf to take only such files." {...field('files')} />
      )}
      {kind !== 'values' && (
        <div className="row">
          <Button icon={FolderOpen} onClick={browse}>
            {kind === 'rows' ? 'Choose a spreadsheet…' : 'Choose a folder…'}
          </Button>
        </div>
      )}
      {kind === 'rows' && (
        <TextField label="Tell the rows apart by" hint="A column that is different in every row." {...field('key')} />
      )}
      <p className="muted small">In the steps inside, "Use another value" then offers each one.</p>
    </div>
  );
}
