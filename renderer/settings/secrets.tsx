import { useState } from 'react';
import { ask } from '../shell/ipc.ts';
import { Button } from '../ui/controls/button.tsx';
import { TextField } from '../ui/controls/fields.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { tell } from '../ui/feedback/toasts.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';

export function Secrets() {
  const { value: available, error } = useLoaded('store', () => ask('secrets.available'));
  const [name, setName] = useState('');
  const [value, setValue] = useState('');

  async function keep() {
    await ask('secrets.set', { name, value });
    setValue('');
    tell(`"${name}" is stored.`);
  }

  async function forget() {
    await ask('secrets.delete', name);
    tell(`"${name}" is no longer stored.`);
  }

  if (error) return <Notice tone="bad">{error}</Notice>;
  if (available === undefined) return <p className="muted">Looking for the password store…</p>;
  if (!available)
    return (
      <Notice tone="info">This computer has no password store, so Reprise asks for secrets before each run.</Notice>
    );
  return (
    <>
      <div className="field-row">
        <TextField label="Name, as in the flow" value={name} onChange={setName} />
        <TextField label="Secret" type="password" value={value} onChange={setValue} />
      </div>
      <div className="row">
        <Button disabled={!name || !value} onClick={keep}>
          Store it
        </Button>
        <Button disabled={!name} onClick={forget}>
          Forget it
        </Button>
      </div>
    </>
  );
}
