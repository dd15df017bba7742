import { X } from 'lucide-react';
import type { LucideIcon } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState } from 'react';
import type { ReactNode, SyntheticEvent } from 'react';
import { create } from 'zustand';
import { Button } from '../controls/button.tsx';
import { Notice } from './notice.tsx';
import { messageOf } from './toasts.tsx';
import './dialog.css';

const useOpenDialog = create<{ content?: ReactNode; opened: number }>(() => ({ opened: 0 }));

let opener: Element | null = null;

const refocusOpener = () => !isDialogOpen() && opener instanceof HTMLElement && opener.focus();

/** One dialog is open at a time: a new one replaces it. */
export function openDialog(content: ReactNode): void {
  if (!isDialogOpen()) opener = document.activeElement;
  useOpenDialog.setState(({ opened }) => ({ content, opened: opened + 1 }));
}

export const closeDialog = () => useOpenDialog.setState({ content: undefined });
export const isDialogOpen = () => useOpenDialog.getState().content !== undefined;

export function DialogHost() {
  const { content, opened } = useOpenDialog();
  return (
    content !== undefined && (
      <Radix.Root key={opened} open onOpenChange={closeDialog}>
        <Radix.Portal>
          <Radix.Overlay className="dialog-shade" />
          {content}
        </Radix.Portal>
      </Radix.Root>
    )
  );
}

interface DialogProps {
  readonly title: string;
  readonly description: ReactNode;
  readonly wide?: boolean;
  /** The dialog closes once `run` succeeds, and shows its error otherwise. */
  readonly submit?: {
    readonly label: string;
    readonly icon?: LucideIcon;
    readonly disabled?: boolean;
    readonly run: () => unknown;
  };
  readonly children?: ReactNode;
}

export function Dialog({ title, description, wide, submit, children }: DialogProps) {
  const [failure, setFailure] = useState<string>();
  const [busy, setBusy] = useState(false);

  async function send(event: SyntheticEvent) {
    event.preventDefault();
    if (busy || submit?.disabled) return;
    const { opened } = useOpenDialog.getState();
    setBusy(true);
    try {
      await submit?.run();
      if (useOpenDialog.getState().opened === opened) closeDialog();
    } catch (error) {
      setFailure(messageOf(error));
    } finally {
      setBusy(false);
    }
  }

  return (
    <Radix.Content onCloseAutoFocus={refocusOpener} className={`dialog ${wide ? 'dialog-wide' : ''}`}>
      <form onSubmit={(event) => void send(event)}>
        <div className="dialog-head">
          <Radix.Title>{title}</Radix.Title>
          <Radix.Description className="muted">{description}</Radix.Description>
        </div>
        <div className="dialog-body stack">
          {children}
          {failure && <Notice tone="bad">{failure}</Notice>}
        </div>
        <div className="dialog-foot row">
          <Button onClick={closeDialog}>{submit ? 'Cancel' : 'Close'}</Button>
          {submit && (
            <Button type="submit" look="primary" icon={submit.icon} disabled={submit.disabled || busy}>
              {busy ? 'Working…' : submit.label}
            </Button>
          )}
        </div>
      </form>
      <Radix.Close className="button button-quiet button-icon dialog-close" aria-label="Close this dialog">
        <X />
      </Radix.Close>
    </Radix.Content>
  );
}
