export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** A step's sentence, with the key of the row that a loop played it for. */
export const withRow = (intent: string, row: string | undefined): string => (row ? `${intent}, for ${row}` : intent);
