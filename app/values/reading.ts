/** A value as it was read from the screen. */
export interface Reading {
  readonly text: string;
  /** Every character can be relied on. */
  readonly sure: boolean;
  /** An ellipsis or the edge of its field or cell may hide more of it. */
  readonly truncated: boolean;
}

/** The reader's mark for a letter that it does not know. */
export const hasUnreadLetter = (text: string): boolean => text.includes('\uFFFD');

/** A reader may see two of its three dots. */
export const endsInEllipsis = (text: string): boolean => /(?:…|\. ?\.)\s*$/.test(text);

/** Whether all of the value is known. What is not equals nothing. */
export const isWhole = ({ text, truncated }: Reading): boolean => !truncated && !hasUnreadLetter(text);

/** Text that did not come from pixels, such as a tree's value or the clipboard. */
export const exactly = (text: string): Reading => ({ text, sure: true, truncated: false });
