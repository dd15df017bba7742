import type { Draft } from '../../app/assist/drafts.ts';
import type { Question } from '../../app/assist/model/provider.ts';
import { labelFor } from '../../app/flow/display.ts';
import type { Param } from '../../app/flow/model.ts';
import { pngAddress, WholePicture } from '../overlay/step-picture.tsx';
import { useSettings } from '../settings/store.ts';
import { TextField } from '../ui/controls/fields.tsx';
import { Sentence } from '../ui/sentence.tsx';
import './assist.css';

export type Values = Readonly<Record<string, string>>;

export const useModelName = () =>
  useSettings(({ settings }) => settings?.model && `${settings.model.name} at ${new URL(settings.model.address).host}`);

/** All that will leave the machine, exactly as it will. */
export function WhatIsSent({ question: { instructions, text, pngs } }: { readonly question: Question }) {
  return (
    <div className="assist-sides">
      <section className="stack tight">
        <h2>Pictures</h2>
        {pngs.map((png, index) => (
          <img key={index} src={pngAddress(png)} alt={index === 0 ? 'The window' : 'The recorded target'} />
        ))}
        <p className="muted small">{pngs.length > 0 ? 'Secrets and hidden fields are black.' : 'None is sent.'}</p>
      </section>
      <section className="stack tight">
        <h2>Text</h2>
        <pre className="assist-text" tabIndex={0}>{`${text}\n\n${instructions}`}</pre>
      </section>
    </div>
  );
}

export function Steps({ title, steps }: { readonly title: string; readonly steps: readonly Omit<Draft, 'meaning'>[] }) {
  return (
    <section className="stack tight">
      <h2>{title}</h2>
      {steps.map(({ sentence, picture }, index) => (
        <div key={index} className="stack tight">
          <Sentence text={sentence} />
          {picture && <WholePicture picture={picture} />}
        </div>
      ))}
    </section>
  );
}

interface ValueFieldsProps {
  readonly params: readonly Param[];
  readonly values: Values;
  readonly onChange: (values: Values) => void;
}

export function ValueFields({ params, values, onChange }: ValueFieldsProps) {
  return params.map(({ name, description, secret, default: usual }) => (
    <TextField
      key={name}
      label={labelFor(name)}
      hint={description}
      type={secret ? 'password' : 'text'}
      value={values[name] ?? (secret ? '' : (usual ?? ''))}
      onChange={(value) => onChange({ ...values, [name]: value })}
    />
  ));
}
