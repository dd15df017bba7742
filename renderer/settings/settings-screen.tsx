import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../app/flow/words.ts';
import { AgentSwitches } from '../assist/agent-switches.tsx';
import { ModelChoice } from '../assist/model-settings.tsx';
import { ask } from '../shell/ipc.ts';
import { Button } from '../ui/controls/button.tsx';
import { SelectField } from '../ui/controls/fields.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { Screen } from '../ui/layout/screen.tsx';
import { Segments } from '../ui/controls/tabs.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { MachineCheck } from './machine-check.tsx';
import { Secrets } from './secrets.tsx';
import { StopKey } from './stop-key.tsx';
import { changeSettings, useSettings } from './store.ts';
import './settings.css';

const themes = [
  ['system', 'As the computer'],
  ['light', 'Light'],
  ['dark', 'Dark'],
] as const;

export function Section({
  title,
  about,
  children,
}: {
  readonly title: string;
  readonly about: string;
  readonly children: ReactNode;
}) {
  return (
    <section className="setting">
      <div>
        <h2>{title}</h2>
        <p className="muted small">{about}</p>
      </div>
      <div className="stack">{children}</div>
    </section>
  );
}

function Amount(props: {
  label: string;
  noun: string;
  value: number;
  usual: number[];
  onChange: (value: number) => unknown;
}) {
  const { label, noun, value, usual, onChange } = props;
  const options = [...new Set([...usual, value])]
    .sort((a, b) => a - b)
    .map((amount) => [String(amount), counted(amount, noun)] as const);
  return (
    <SelectField
      label={label}
      value={String(value)}
      options={options}
      onChange={(amount) => attempt(() => onChange(Number(amount)))}
    />
  );
}

export function SettingsScreen() {
  const { settings, error } = useSettings();
  const showHome = (
    <Button icon={FolderOpen} onClick={() => ask('settings.showHome')}>
      Show where flows are kept
    </Button>
  );
  return (
    <Screen title="Settings" actions={showHome}>
      <div className="scroll padded">
        <div className="card lines settings">
          {error && (
            <Notice tone="bad" actions={<Button onClick={() => changeSettings({})}>Use the default settings</Button>}>
              {error}
            </Notice>
          )}
          {settings && (
            <>
              <Section title="Appearance" about="Pictures of other programs keep their own colours.">
                <Segments
                  label="Theme"
                  options={themes}
                  value={settings.theme}
                  onChange={(theme) => attempt(() => changeSettings({ theme }))}
                />
              </Section>
              <Section title="Stop key" about="Ends a run or a recording at once, from any window.">
                <StopKey />
              </Section>
              <Section
                title="Runs"
                about="Runs hold pictures of your programs. Older ones are deleted; a flow's newest always stays."
              >
                <div className="field-row">
                  <Amount
                    label="Keep runs for"
                    noun="day"
                    value={settings.keepRunsDays}
                    usual={[1, 7, 30, 90, 365, 3650]}
                    onChange={(keepRunsDays) => changeSettings({ keepRunsDays })}
                  />
                  <Amount
                    label="At most, for each flow"
                    noun="run"
                    value={settings.keepRunsPerFlow}
                    usual={[10, 50, 200, 1000]}
                    onChange={(keepRunsPerFlow) => changeSettings({ keepRunsPerFlow })}
                  />
                </div>
              </Section>
              <Section
                title="Model"
                about="It can write a step from plain words, or suggest a repair. Runs never use it."
              >
                <ModelChoice />
              </Section>
              <Section title="Agents" about="What a program connected through MCP may do, besides looking.">
                <AgentSwitches />
              </Section>
            </>
          )}
          <Section title="Secrets" about="Passwords are kept in this computer's own store, never in a flow or a run.">
            <Secrets />
          </Section>
          <Section title="This computer" about="If recording or running does not work, this says why.">
            <MachineCheck />
          </Section>
        </div>
      </div>
    </Screen>
  );
}
