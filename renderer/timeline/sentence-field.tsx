import { useRef } from 'react';
import { completeSentence } from '../../app/flow/edit/completions.ts';
import type { Completion } from '../../app/flow/edit/completions.ts';
import { parseSentence } from '../../app/flow/sentences/parse.ts';
import { Button } from '../ui/controls/button.tsx';
import { TextField } from '../ui/controls/fields.tsx';
import { useOpenFlow } from './document.ts';

const MAX_OFFERED = 8;
const BLANK = '…';

/** A label such as "Save as…" is no blank. */
export const hasBlank = (sentence: string) => /[\s"]…/.test(sentence);

interface SentenceFieldProps {
  readonly value: string;
  /** The flow's own reading found it wrong. */
  readonly wrong: boolean;
  readonly onChange: (sentence: string) => void;
}

/** A step's sentence, with what is wrong with it and ways to finish it. */
export function SentenceField({ value, wrong, onChange }: SentenceFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const flow = useOpenFlow(({ shown }) => shown);
  const parsed = wrong ? parseSentence(value) : undefined;
  const fault = parsed?.ok === false ? parsed : undefined;
  const { from, options } = completeSentence(value, undefined, { flow });

  function take(sentence: string) {
    onChange(sentence);
    requestAnimationFrame(() => {
      const blank = sentence.indexOf(BLANK);
      input.current?.focus();
      if (blank >= 0) input.current?.setSelectionRange(blank, blank + 1);
    });
  }

  const offers: readonly Pick<Completion, 'label'>[] =
    fault || options[0]?.kind === 'name' ? options.slice(0, MAX_OFFERED) : [];
  return (
    <div className="stack tight">
      <TextField
        ref={input}
        label="Sentence"
        value={value}
        onChange={onChange}
        error={value.trim() ? fault?.message : undefined}
        hint={hasBlank(value) && `Put your own words in place of each ${BLANK}`}
      />
      {(offers.length > 0 || fault?.suggestion) && (
        <div className="row wrap">
          {fault?.suggestion && offers.length === 0 && (
            <Button onClick={() => take(fault.suggestion ?? value)}>
              <span className="clip">Use: {fault.suggestion}</span>
            </Button>
          )}
          {offers.map(({ label }) => (
            <Button key={label} onClick={() => take(value.slice(0, from) + label)}>
              {label}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
