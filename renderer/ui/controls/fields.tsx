import { Search } from 'lucide-react';
import { useId } from 'react';
import type { ComponentProps, ReactNode } from 'react';
import './fields.css';

interface Labelled<Value> {
  readonly label: string;
  readonly hint?: ReactNode;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

type InputProps = Omit<ComponentProps<'input'>, 'value' | 'onChange'>;

export function TextField({
  label,
  hint,
  error,
  onChange,
  ...rest
}: Labelled<string> & InputProps & { readonly error?: string }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        className="input"
        spellCheck={false}
        aria-invalid={error !== undefined}
        aria-describedby={`${id}-hint`}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
      <div id={`${id}-hint`} className={`small ${error ? 'toned tone-bad' : 'muted'}`} aria-live="polite">
        {error ?? hint}
      </div>
    </div>
  );
}

interface NumberFieldProps extends Labelled<number | undefined> {
  /** What applies while it is empty. */
  readonly usual: number | string;
}

/** A whole number above 0, or nothing. */
export function NumberField({ value, usual, onChange, ...rest }: NumberFieldProps) {
  const change = (typed: string) => onChange(Number(typed.replace(/\D/g, '').slice(0, 5)) || undefined);
  return (
    <TextField
      {...rest}
      inputMode="numeric"
      placeholder={String(usual)}
      value={String(value || '')}
      onChange={change}
    />
  );
}

export function LinesField({ label, value, onChange }: Labelled<string>) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea id={id} className="input" rows={4} value={value} onChange={(event) => onChange(event.target.value)} />
    </div>
  );
}

export function SelectField<Value extends string>(
  props: Labelled<Value> & { readonly options: readonly (readonly [Value, string])[] },
) {
  const { label, hint, value, options, onChange } = props;
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        className="input"
        value={value}
        onChange={({ target }) => onChange(options[target.selectedIndex]?.[0] ?? value)}
      >
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
      <div className="small muted">{hint}</div>
    </div>
  );
}

export function CheckField({ label, hint, value, onChange }: Labelled<boolean>) {
  const id = useId();
  return (
    <div className="check-field">
      <input
        id={id}
        type="checkbox"
        checked={value}
        aria-describedby={`${id}-hint`}
        onChange={(event) => onChange(event.target.checked)}
      />
      <label htmlFor={id}>{label}</label>
      <div id={`${id}-hint`} className="small muted">
        {hint}
      </div>
    </div>
  );
}

export function SearchField({ label, value, onChange }: Labelled<string>) {
  return (
    <div className="search-field">
      <Search className="muted" />
      <input
        type="search"
        className="input"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}
