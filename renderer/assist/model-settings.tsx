import { useState } from 'react';
import { counted } from '../../app/flow/words.ts';
import type { ModelSettings } from '../../app/library/settings.ts';
import { changeSettings, useSettings } from '../settings/store.ts';
import { ask } from '../shell/ipc.ts';
import { Button } from '../ui/controls/button.tsx';
import { CheckField, SelectField, TextField } from '../ui/controls/fields.tsx';
import { attempt, tell } from '../ui/feedback/toasts.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';

const providers = [
  ['none', 'None: nothing leaves this computer'],
  ['anthropic', 'Anthropic'],
  ['openai', 'OpenAI-compatible, or a local model'],
] as const;

const ADDRESS_HINTS = {
  anthropic: 'Such as https://api.anthropic.com',
  openai: 'Such as https://api.openai.com/v1, or http://localhost:11434/v1',
};

const BLANK = {
  address: '',
  name: '',
  sendPictures: true,
  callsPerDay: 50,
  tokensPerDay: 500_000,
  timeoutSeconds: 120,
};

function ModelForm({ stored }: { readonly stored: ModelSettings }) {
  const [model, setModel] = useState(stored);
  const [key, setKey] = useState('');
  const { value: state, reload } = useLoaded('model', () => ask('model.state'));
  const field = (name: 'address' | 'name') => ({
    value: model[name],
    onChange: (value: string) => setModel({ ...model, [name]: value.trim() }),
  });
  const cap = (name: 'callsPerDay' | 'tokensPerDay') => ({
    value: String(model[name] || ''),
    onChange: (value: string) => setModel({ ...model, [name]: Number(value.replace(/\D/g, '')) }),
  });

  async function save() {
    if (!/^https?:\/\//.test(model.address)) throw new Error('The address starts with https:// or http://.');
    await changeSettings({ model });
    if (key && state) await ask('secrets.set', { name: state.keyName, value: key.trim() });
    setKey('');
    reload();
    tell('The model is set up.');
  }

  return (
    <>
      <TextField label="Address" hint={ADDRESS_HINTS[model.provider]} {...field('address')} />
      <div className="field-row">
        <TextField label="Model name" {...field('name')} />
        <TextField
          label="Key"
          type="password"
          disabled={!state?.canKeepKey}
          placeholder={state?.hasKey ? 'Stored' : undefined}
          hint={
            state && (state.canKeepKey ? 'Kept in the password store.' : `No password store: set ${state.keyName}.`)
          }
          value={key}
          onChange={setKey}
        />
      </div>
      <div className="field-row">
        <TextField
          label="Calls a day, at most"
          hint={state && `${counted(state.today.calls, 'call')} today`}
          {...cap('callsPerDay')}
        />
        <TextField
          label="Tokens a day, at most"
          hint={state && `${counted(state.today.tokens, 'token')} today`}
          {...cap('tokensPerDay')}
        />
      </div>
      <CheckField
        label="Send a picture of the window with its text"
        hint="Secrets and hidden fields are left out of both."
        value={model.sendPictures}
        onChange={(sendPictures) => setModel({ ...model, sendPictures })}
      />
      <div className="row">
        <Button disabled={!model.address || !model.name || !model.callsPerDay || !model.tokensPerDay} onClick={save}>
          Use this model
        </Button>
      </div>
    </>
  );
}

export function ModelChoice() {
  const { settings } = useSettings();
  const stored = settings?.model;
  const [provider, setProvider] = useState<(typeof providers)[number][0]>(stored?.provider ?? 'none');

  function choose(chosen: typeof provider) {
    setProvider(chosen);
    if (chosen === 'none') attempt(() => changeSettings({ model: undefined }));
  }

  return (
    <>
      <SelectField label="Provider" value={provider} options={providers} onChange={choose} />
      {provider !== 'none' && (
        <ModelForm key={provider} stored={stored?.provider === provider ? stored : { ...BLANK, provider }} />
      )}
      <CheckField
        label="Allow guessed clicks"
        hint="Where nothing can be named, a step may click a bare point. It clicks whatever is there."
        value={settings?.allowGuessedClicks ?? false}
        onChange={(allowGuessedClicks) => attempt(() => changeSettings({ allowGuessedClicks }))}
      />
    </>
  );
}
