import { useState } from 'react';
import { labelFor } from '../../app/flow/display.ts';
import { CheckField } from '../ui/controls/fields.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import type { Input } from './matching.tsx';
import type { Choices, Table } from './source.ts';

/** The inputs that have no column, and the part of a dialog that shows what every row gets for them. */
export function useFixedValues(inputs: readonly Input[], { mapping }: Table, fixed: Choices['fixed']) {
  const [isMeant, setMeant] = useState(false);
  const unmatched = inputs.filter(({ name }) => mapping[name] === undefined);
  const values = Object.fromEntries(
    unmatched.filter(({ secret }) => !secret).map(({ name, value }) => [name, fixed[name] ?? value]),
  );
  // A value that nobody chose is the recording's own, or nothing at all.
  const hasUnchosen = Object.keys(values).some((name) => fixed[name] === undefined);
  const fields = (
    <>
      {Object.keys(values).length > 0 && (
        <Notice tone="warn" title="The same in every row">
          {Object.entries(values)
            .map(([name, value]) => `${labelFor(name)}: ${value || '(empty)'}`)
            .join('\n')}
        </Notice>
      )}
      {hasUnchosen && (
        <CheckField label="Yes, these values are the same in every row" value={isMeant} onChange={setMeant} />
      )}
    </>
  );
  return { values, secrets: unmatched.filter(({ secret }) => secret), isAgreed: isMeant || !hasUnchosen, fields };
}
