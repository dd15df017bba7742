import { FlaskConical, Save, Stethoscope } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { MachineFinding } from '../../app/workers/doctor/finding.ts';
import type { SelfTestResult } from '../../app/workers/doctor/self-test.ts';
import { ask } from '../shell/ipc.ts';
import { Button } from '../ui/controls/button.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { StatusIcon } from '../ui/feedback/status.tsx';
import { tell } from '../ui/feedback/toasts.tsx';

const titles: Record<MachineFinding['check'], string> = {
  display: 'Display',
  capture: 'Seeing the screen',
  input: 'Clicking',
  hooks: 'Hearing the mouse and keyboard',
  models: 'Reading text',
  secrets: 'Password store',
  tree: 'Accessibility names',
  files: 'Saving files',
  programs: 'Running commands',
  clipboard: 'Clipboard',
  practice: 'Practice window',
  typing: 'Typing',
  recording: 'Recording',
  replay: 'Replaying',
  'stop-key': 'Stop key',
};

const verdicts = {
  passed: ['good', 'This computer can record and run'],
  failed: ['bad', 'The self-test found a problem'],
  stopped: ['warn', 'The self-test was stopped'],
} as const;

type Outcome = Pick<SelfTestResult, 'findings'> & Partial<SelfTestResult>;

async function saveReport(): Promise<void> {
  const name = await ask('machine.saveReport');
  if (name) tell(`Saved "${name}".`);
}

export function MachineCheck() {
  const [{ findings, status }, setOutcome] = useState<Outcome>({ findings: [] });
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (findings.length > 0) top.current?.scrollIntoView({ block: 'start' });
  }, [findings]);
  const passed = findings.filter((finding) => finding.status === 'ok');
  return (
    <>
      <div className="row wrap machine-actions" ref={top}>
        <Button icon={Stethoscope} onClick={async () => setOutcome({ findings: await ask('machine.check') })}>
          Check this computer
        </Button>
        <Button icon={FlaskConical} onClick={async () => setOutcome(await ask('machine.selfTest'))}>
          Run the self-test
        </Button>
      </div>
      <p className="muted">
        The self-test records and replays an order on a practice window. For about a minute it takes the mouse, the
        keyboard and the clipboard.
      </p>
      {status && (
        <Notice
          tone={verdicts[status][0]}
          title={verdicts[status][1]}
          actions={
            <Button icon={Save} onClick={saveReport}>
              Save the report…
            </Button>
          }
        >
          The report holds no names, pictures or text from your programs.
        </Notice>
      )}
      {findings.map(
        ({ check, status: found, message, advice }) =>
          found !== 'ok' && (
            <Notice key={check + message} tone={found === 'failed' ? 'bad' : 'warn'} title={titles[check]}>
              {message} {advice}
            </Notice>
          ),
      )}
      {passed.length > 0 && (
        <ul className="machine-passed" aria-label="What works">
          {passed.map(({ check, message }) => (
            <li key={check + message}>
              <StatusIcon status="passed" />
              <strong>{titles[check]}</strong>
              <span>{message}</span>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
