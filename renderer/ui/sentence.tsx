import { piecesOf } from '../../app/flow/display.ts';
import type { ShownValues } from '../../app/flow/display.ts';
import './sentence.css';

/** A step's words, with labels and parameters set off so that the eye finds them. */
export function Sentence({ text, values }: { readonly text: string; readonly values?: ShownValues }) {
  return (
    <span className="sentence">
      {piecesOf(text, values).map(({ kind, text: words, name }, index) => {
        if (kind === 'text') return words;
        return kind === 'label' ? (
          <b key={index}>{words}</b>
        ) : (
          <var key={index} title={name}>
            {words}
          </var>
        );
      })}
    </span>
  );
}
