import type { Element } from './element.ts';

/** An element as plain data, for the overlay and for MCP clients. */
export type Summary = Pick<
  Element,
  'role' | 'box' | 'value' | 'placeholder' | 'state' | 'truncated' | 'layer' | 'confidence' | 'source'
> & {
  readonly label: string;
};

export function summaryOf(element: Element): Summary {
  const { role, box, label, value, placeholder, state, truncated, layer, confidence, source } = element;
  return {
    role,
    box,
    label: label?.text ?? '',
    value,
    placeholder,
    state: { ...state },
    truncated,
    layer,
    confidence,
    source,
  };
}
