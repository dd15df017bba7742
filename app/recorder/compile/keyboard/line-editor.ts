import { isChord } from '../../capture/gestures.ts';
import type { Gesture, Keystroke } from '../../capture/gestures.ts';

const MOVES = ['ArrowLeft', 'ArrowRight', 'Home', 'End'];
const ERASES = ['Backspace', 'Delete'];

/** Stands for a paste whose text is not known. The key's time follows it, so that no two are taken for one value. */
const PASTE_PLACEHOLDER = '\ufffc';

export const holdsUnreadPaste = (text: string): boolean => text.includes(PASTE_PLACEHOLDER);

export const writes = (key: Keystroke): boolean => key.text !== '' || key.pasted !== undefined;

/** Whether it only changes a one-line field's text, caret or selection. */
export function edits(gesture: Gesture): gesture is Keystroke {
  if (gesture.kind !== 'key') return false;
  const isPlain = gesture.modifiers.every((modifier) => modifier === 'Shift' || modifier === 'Ctrl');
  return writes(gesture) || isChord(gesture, 'a') || (isPlain && [...MOVES, ...ERASES].includes(gesture.key));
}

/** Does to a text what a field would do, so that typos and their corrections fold away. */
export class LineEditor {
  private readonly characters: string[];
  private caret: number;
  private anchor: number;
  /** Something was erased or selected beyond the text known here. */
  reachedOutside = false;

  constructor(text = '') {
    this.characters = [...text];
    this.caret = this.anchor = this.characters.length;
  }

  get text(): string {
    return this.characters.join('');
  }

  async press(key: Keystroke): Promise<void> {
    const isSelecting = this.caret !== this.anchor;
    if (writes(key))
      this.replaceSelection(key.pasted ? (await key.pasted) || `${PASTE_PLACEHOLDER}${key.at}` : key.text);
    else if (isChord(key, 'a')) [this.anchor, this.caret, this.reachedOutside] = [0, this.characters.length, true];
    else if (ERASES.includes(key.key)) {
      if (!isSelecting) this.caret = this.step(key.key === 'Delete' ? 1 : -1, key);
      this.reachedOutside ||= this.caret === this.anchor;
      this.replaceSelection('');
    } else this.move(key, isSelecting);
  }

  private move(key: Keystroke, isSelecting: boolean): void {
    const extend = key.modifiers.includes('Shift');
    const direction = key.key === 'ArrowRight' || key.key === 'End' ? 1 : -1;
    if (key.key === 'Home' || key.key === 'End') this.caret = direction > 0 ? this.characters.length : 0;
    else if (isSelecting && !extend) this.caret = (direction > 0 ? Math.max : Math.min)(this.caret, this.anchor);
    else this.caret = this.step(direction, key);
    if (!extend) this.anchor = this.caret;
  }

  /** Where one character, or with Ctrl one word, in this direction ends. */
  private step(direction: 1 | -1, { modifiers }: Keystroke): number {
    const passed = (at: number) => this.characters[direction > 0 ? at : at - 1];
    let at = this.caret;
    if (!modifiers.includes('Ctrl')) return passed(at) === undefined ? at : at + direction;
    for (const kind of [/[^\p{L}\d]/u, /[\p{L}\d]/u]) while (kind.test(passed(at) ?? '')) at += direction;
    return at;
  }

  private replaceSelection(text: string): void {
    const start = Math.min(this.caret, this.anchor);
    const tail = this.characters.splice(start).slice(Math.abs(this.caret - this.anchor));
    for (const character of text) this.characters.push(character);
    this.caret = this.anchor = this.characters.length;
    for (const character of tail) this.characters.push(character);
  }
}

export async function typedBy(keys: readonly Keystroke[], before = ''): Promise<LineEditor> {
  const editor = new LineEditor(before);
  for (const key of keys) await editor.press(key);
  return editor;
}
