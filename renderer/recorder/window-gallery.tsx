import { AppWindow } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import type { WindowInfo } from '../../app/desktop/windows.ts';
import { pngAddress } from '../overlay/step-picture.tsx';
import { ask } from '../shell/ipc.ts';
import { Busy, Empty, Notice } from '../ui/feedback/notice.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import '../ui/styles/gallery.css';

const RELIST_EVERY_MS = 1500;

/** The open windows, kept up to date. */
export function useWindows() {
  const windows = useLoaded('windows', () => ask('windows.list'));
  const relist = useEffectEvent(() => !windows.loading && !document.hidden && windows.reload());
  useEffect(() => {
    const timer = setInterval(() => relist(), RELIST_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return windows;
}

interface Picking {
  /** Says on each window what picking it does. */
  readonly action?: string;
  readonly onPick: (window: WindowInfo) => unknown;
}

function WindowTile({ window, action, onPick }: Picking & { readonly window: WindowInfo }) {
  const { value: thumbnail } = useLoaded(`${window.id} ${window.title}`, () => ask('windows.thumbnail', window.id));
  return (
    <li className="card tile">
      <button type="button" className="tile-open" onClick={() => attempt(() => onPick(window))}>
        <span className="tile-picture">{thumbnail ? <img src={pngAddress(thumbnail)} alt="" /> : <AppWindow />}</span>
        <span className="tile-words">
          <strong className="clip">{window.title}</strong>
          <span className="muted small clip">{window.minimized ? 'Minimised' : window.process || 'Window'}</span>
          {action && <span className="button button-plain tile-action">{action}</span>}
        </span>
      </button>
    </li>
  );
}

export function WindowGallery({ action, onPick }: Picking) {
  const { value, error } = useWindows();
  const windows = value?.toSorted((a, b) => a.title.localeCompare(b.title));

  if (error) return <Notice tone="bad">{error}</Notice>;
  if (!windows) return <Busy>Looking for windows…</Busy>;
  if (windows.length === 0) {
    return (
      <Empty icon={AppWindow} title="No other window is open">
        Open the program that you do the task in, and it will appear here.
      </Empty>
    );
  }
  return (
    <ul className="gallery" aria-label="Open windows">
      {windows.map((window) => (
        <WindowTile key={window.id} window={window} action={action} onPick={onPick} />
      ))}
    </ul>
  );
}
