import { useState } from 'react';
import type { KeyboardEvent } from 'react';
import { Button } from '../ui/controls/button.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { changeSettings, useStopKey } from './store.ts';

/** Only keys that a task hardly ever needs, and that mean the same on every keyboard layout. */
const ALONE = /^(Pause|F(7|8|9|11|12))$/;
const IN_A_CHORD = /^(Pause|Escape|End|Insert|F([1-9]|1[0-2]))$/;

export function StopKey() {
  const stopKey = useStopKey();
  const [listening, setListening] = useState(false);
  const [refused, setRefused] = useState(false);

  function press(event: KeyboardEvent) {
    const { key } = event;
    if (!listening || key === 'Tab' || ['Control', 'Alt', 'Shift', 'Meta'].includes(key)) return;
    event.preventDefault();
    const held = { Ctrl: event.ctrlKey, Alt: event.altKey, Shift: event.shiftKey, Meta: event.metaKey };
    const modifiers = (['Ctrl', 'Alt', 'Shift', 'Meta'] as const).filter((name) => held[name]);
    const usable =
      (modifiers.length > 0 ? IN_A_CHORD : ALONE).test(key) || (modifiers.length > 1 && /^[a-z]$/i.test(key));
    if (usable)
      attempt(() => changeSettings({ stopKey: { key: key.length === 1 ? key.toLowerCase() : key, modifiers } }));
    setRefused(!usable && key !== 'Escape');
    setListening(!usable && key !== 'Escape');
  }

  return (
    <>
      <div className="row">
        <kbd>{stopKey}</kbd>
        <Button
          aria-pressed={listening}
          onClick={() => setListening(!listening)}
          onKeyDown={press}
          onBlur={() => setListening(false)}
        >
          {listening ? 'Press the new keys…' : 'Change'}
        </Button>
      </div>
      {refused && (
        <p className="small toned tone-bad" role="alert">
          Your tasks may need that key. Use Pause, a function key with Ctrl, Alt or Shift, or a letter with two of them.
        </p>
      )}
    </>
  );
}
