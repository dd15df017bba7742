import { AppWindow, ListTree } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import type { TreeNode } from '../../app/desktop/tree.ts';
import type { WindowInfo } from '../../app/desktop/windows.ts';
import { choosesOne, parseSelector } from '../../app/flow/workflow/selector.ts';
import { TreeView } from '../overlay/tree-view.tsx';
import { WindowGallery } from '../recorder/window-gallery.tsx';
import { ask } from '../shell/ipc.ts';
import { Button } from '../ui/controls/button.tsx';
import { TextField } from '../ui/controls/fields.tsx';
import { Busy, Empty } from '../ui/feedback/notice.tsx';
import { attempt, messageOf } from '../ui/feedback/toasts.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';

const READ_AGAIN_MS = 1500;

function readSelector(text: string): { error?: string; chooses?: boolean } {
  try {
    return text.trim() === '' ? {} : { chooses: choosesOne(parseSelector(text)) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

function verdict(count: number | undefined, chooses?: boolean): string {
  if (count === undefined) return 'Type a selector, or click an element to get one.';
  if (count < 2) return count === 1 ? '1 element fits.' : 'Nothing fits.';
  return `${count} elements fit.${chooses ? '' : ' An action needs exactly one: narrow it, or add :nth(0).'}`;
}

function Tester({ root, onLeave }: { readonly root: TreeNode; readonly onLeave: () => void }) {
  const [selector, setSelector] = useState('');
  const [handles, setHandles] = useState<string[]>();
  const list = useRef<HTMLDivElement>(null);
  const { error, chooses } = readSelector(selector);
  const isSound = chooses !== undefined;

  useEffect(() => {
    let wanted = isSound;
    if (wanted) attempt(() => ask('tree.select', selector).then((found) => wanted && setHandles(found)));
    return () => void (wanted = false);
  }, [selector, isSound, root]);

  const matches = useMemo(() => (isSound && handles ? new Set(handles) : undefined), [isSound, handles]);
  const first = handles?.[0];
  useEffect(() => void list.current?.querySelector('.tree-match')?.scrollIntoView({ block: 'nearest' }), [first]);
  const pick = ({ handle }: TreeNode) =>
    attempt(async () => setSelector((await ask('tree.selectorFor', handle)) ?? ''));

  return (
    <div className="pane">
      <div className="toolbar">
        <div className="grow">
          <TextField
            label="Selector"
            placeholder=">> button[name=Save]"
            value={selector}
            onChange={setSelector}
            error={error}
            hint={verdict(matches?.size, chooses)}
          />
        </div>
        <Button icon={AppWindow} onClick={onLeave}>
          Another window
        </Button>
      </div>
      <div ref={list} className="scroll padded">
        <TreeView root={root} matches={matches} onPick={pick} />
      </div>
    </div>
  );
}

function WindowTree({ window, onLeave }: { readonly window: WindowInfo; readonly onLeave: () => void }) {
  const { value: root, error, loading, reload } = useLoaded(window.id, () => ask('tree.read', window.id));

  useEffect(() => {
    if (loading) return undefined;
    const timer = setInterval(() => document.hidden || reload(), READ_AGAIN_MS);
    return () => clearInterval(timer);
  }, [loading, reload]);

  if (root) return <Tester root={root} onLeave={onLeave} />;
  if (root === undefined && !error) return <Busy>Reading the tree…</Busy>;
  return (
    <Empty
      icon={ListTree}
      title={error ? 'The tree cannot be read' : 'This window has no tree'}
      actions={<Button onClick={onLeave}>Pick another window</Button>}
    >
      {error ??
        'Selectors by role and name are found in its pixels instead. The Live tab shows what Reprise reads there.'}
    </Empty>
  );
}

/** A window's accessibility tree as it is now, with a selector to try on it. */
export function TreePane() {
  const [window, setWindow] = useState<WindowInfo>();
  if (window) return <WindowTree window={window} onLeave={() => setWindow(undefined)} />;
  return (
    <div className="scroll padded stack">
      <p className="muted">Pick a window to see its accessibility tree and try selectors on it.</p>
      <WindowGallery onPick={setWindow} />
    </div>
  );
}
