import { RotateCcw } from 'lucide-react';
import { useState } from 'react';
import type { Version, VersionReason } from '../../app/library/flows/versions.ts';
import { ask } from '../shell/ipc.ts';
import { changingFile, useOpenFlow } from '../timeline/document.ts';
import { Button } from '../ui/controls/button.tsx';
import { Busy, Notice } from '../ui/feedback/notice.tsx';
import { Badge } from '../ui/feedback/status.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { dateAndTime } from '../ui/words.ts';
import { Comparison } from './comparison.tsx';

const reasons: Record<VersionReason, string> = {
  created: 'Created',
  recording: 'Recorded in part',
  recorded: 'Recorded',
  imported: 'Imported',
  edited: 'Edited',
  fixed: 'Fixed from a run',
  authored: 'Written by a model',
  restored: 'Restored',
  outside: 'Changed by another program',
};

function Difference({ flowId, version }: { readonly flowId: string; readonly version: Version }) {
  const text = useOpenFlow((open) => open.text);
  const wanted = { flowId, versionId: version.id };
  const { value: old, error } = useLoaded(version.id, () => ask('versions.read', wanted));
  if (old === undefined) return error && <Notice tone="bad">{error}</Notice>;
  return (
    <div className="stack tight">
      <div className="row">
        <p className="grow muted small">Since then, red was taken out and green was put in.</p>
        <Button
          icon={RotateCcw}
          disabled={old === text}
          onClick={() => changingFile(() => ask('versions.restore', wanted))}
        >
          Restore this version
        </Button>
      </div>
      <Comparison before={old} after={text} />
    </div>
  );
}

export function Versions({ flowId }: { readonly flowId: string }) {
  const revision = useOpenFlow(({ stored }) => stored?.revision);
  const { value: versions, error } = useLoaded(`${flowId} ${revision}`, () => ask('versions.list', flowId));
  const [open, setOpen] = useState<string>();
  if (error) return <Notice tone="bad">{error}</Notice>;
  if (!versions) return <Busy>Listing the versions…</Busy>;
  const current = versions.find((version) => version.revision === revision);

  return (
    <div className="scroll padded stack">
      <p className="muted">
        {versions.length > 1
          ? 'Open a version to compare it with the flow as it is now.'
          : 'Change the flow, and its earlier versions are kept here.'}
      </p>
      {versions.length > 0 && (
        <ul className="card lines" aria-label="Versions">
          {versions.map((version) => (
            <li key={version.id}>
              <details
                className="version"
                name="version"
                onToggle={({ currentTarget }) => currentTarget.open && setOpen(version.id)}
              >
                <summary>
                  <b>{reasons[version.reason]}</b> <span className="muted small">{dateAndTime(version.savedAt)}</span>{' '}
                  {version === current && <Badge tone="info">Current</Badge>}
                </summary>
                {open === version.id && <Difference flowId={flowId} version={version} />}
              </details>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
