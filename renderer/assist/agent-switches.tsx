import { useState } from 'react';
import type { Switch } from '../../app/mcp/permissions.ts';
import { changeSettings, useSettings } from '../settings/store.ts';
import { CheckField, TextField } from '../ui/controls/fields.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';

const switches: readonly (readonly [Switch, string])[] = [
  ['act', 'Save and run flows, arrange windows, and use the browser'],
  ['input', 'Send raw keys and, with guessed clicks allowed, clicks'],
  ['clipboard', 'Read and write the clipboard'],
  ['secrets', 'Run flows that type your secrets'],
  ['shell', 'Run any command, and end programs'],
  ['files', 'Read and change files in the folders below'],
];

export function AgentSwitches() {
  const { allow = [], folders = [] } = useSettings().settings?.mcp ?? {};
  const change = (changed: object) => attempt(() => changeSettings({ mcp: { allow, folders, ...changed } }));
  const [typed, setTyped] = useState(folders.join('; '));
  // Only when it is typed whole: the start of a path is a larger folder.
  const keepFolders = () =>
    change({
      folders: typed
        .split(';')
        .map((folder) => folder.trim())
        .filter(Boolean),
    });
  return (
    <>
      {switches.map(([name, words]) => (
        <CheckField
          key={name}
          label={`${words} (${name})`}
          value={allow.includes(name)}
          onChange={(on) => change({ allow: on ? [...allow, name] : allow.filter((other) => other !== name) })}
        />
      ))}
      {allow.includes('files') && (
        <TextField
          label="Folders"
          hint="Full paths, with ; between them."
          value={typed}
          onChange={setTyped}
          onBlur={keepFolders}
        />
      )}
    </>
  );
}
