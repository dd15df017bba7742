import { ArrowLeft, FileWarning } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../controls/button.tsx';
import { Busy, Empty } from '../feedback/notice.tsx';
import './screen.css';

interface ScreenProps {
  readonly title: string;
  readonly detail?: ReactNode;
  readonly back?: { readonly label: string; readonly run: () => unknown };
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** The frame of every screen: a heading, its actions, and the rest of the window below. */
export function Screen({ title, detail, back, actions, children }: ScreenProps) {
  return (
    <main className="pane">
      <header className="screen-head">
        {back && <IconButton icon={ArrowLeft} label={back.label} onClick={back.run} />}
        <div className="grow">
          <h1 className="clip">{title}</h1>
          {detail && <div className="muted small clip">{detail}</div>}
        </div>
        {actions}
      </header>
      {children}
    </main>
  );
}

interface OpeningProps extends Required<Pick<ScreenProps, 'title' | 'back'>> {
  readonly what: 'flow' | 'run';
  readonly failure?: string;
}

/** Stands in for a screen until its file is read, and says why if it cannot be. */
export function Opening({ title, back, what, failure }: OpeningProps) {
  const others = <Button onClick={back.run}>See the other {what}s</Button>;
  return (
    <Screen title={title} back={back}>
      {failure ? (
        <Empty icon={FileWarning} title={`This ${what} cannot be opened`} actions={others}>
          {failure}
        </Empty>
      ) : (
        <Busy>Opening the {what}…</Busy>
      )}
    </Screen>
  );
}
