import { Ellipsis, KeyRound, LogOut, Plus, Users } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { chooseFlow } from '../library/choose-flow.tsx';
import { ask } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Button, IconButton } from '../ui/controls/button.tsx';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { TextField } from '../ui/controls/fields.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import { Empty, Notice } from '../ui/feedback/notice.tsx';
import { Screen } from '../ui/layout/screen.tsx';
import { Batches } from './batches.tsx';
import { Desktops } from './desktops.tsx';
import { ThisDesktop } from './this-desktop.tsx';
import { useTeam } from './view.ts';
import './team.css';

const REFRESH_MS = 2000;

function JoinDialog({ known = '' }: { readonly known?: string }) {
  const [address, setAddress] = useState(known);
  const [token, setToken] = useState('');
  return (
    <Dialog
      title="Join a hub"
      description="Your administrator has the address and a token for you. With an author's token you give batches to the team. With a desktop's, this computer plays their rows."
      submit={{ label: 'Join', disabled: !address || !token, run: () => ask('team.join', { address, token }) }}
    >
      <TextField label="Address" placeholder="https://hub.example.com:8443" value={address} onChange={setAddress} />
      <TextField label="Token" type="password" value={token} onChange={setToken} />
    </Dialog>
  );
}

function confirmLeaving() {
  openDialog(
    <Dialog
      title="Leave this hub?"
      description="This computer forgets its token and what it has allowed. The team's batches go on without it."
      submit={{ label: 'Leave', icon: LogOut, run: () => ask('team.leave') }}
    />,
  );
}

const newBatch = () =>
  chooseFlow('Give a batch to the team', 'Which flow should the team run?', (flowId) =>
    go({ screen: 'batch', flowId }),
  );

export function TeamScreen() {
  const { value: view, error, reload } = useTeam();
  const refresh = useEffectEvent(async () => {
    if (!document.hidden) await ask('team.refresh').then(reload, reload);
  });
  useEffect(() => {
    let timer: number | undefined = 0;
    const again = () =>
      void refresh().then(() => timer !== undefined && (timer = window.setTimeout(again, REFRESH_MS)));
    again();
    return () => {
      clearTimeout(timer);
      timer = undefined;
    };
  }, []);

  const joined = view?.joined;
  const join = () => openDialog(<JoinDialog known={joined?.address} />);
  const actions = joined && (
    <>
      {joined.role === 'author' && view.hasToken && (
        <Button icon={Plus} look="primary" onClick={newBatch}>
          New batch…
        </Button>
      )}
      <Menu
        trigger={<IconButton icon={Ellipsis} label="More for this hub" />}
        groups={[
          [
            { label: 'Use another token…', icon: KeyRound, run: join },
            { label: 'Leave this hub…', icon: LogOut, run: confirmLeaving },
          ],
        ]}
      />
    </>
  );
  return (
    <Screen
      title="Team"
      detail={joined ? `${joined.address}, as ${joined.name}` : 'Many desktops share a batch'}
      actions={actions}
    >
      {error && <Notice tone="bad">{error}</Notice>}
      {view && !joined && (
        <Empty
          icon={Users}
          title="Share a large batch among many desktops"
          actions={
            <Button look="primary" onClick={join}>
              Join a hub…
            </Button>
          }
        >
          A hub hands each row to one desktop, and none is posted twice. Your administrator sets it up. A batch on this
          computer alone needs none.
        </Empty>
      )}
      {view && joined && (
        <div className="scroll padded stack team" tabIndex={0} role="region" aria-label="The team">
          {view.problem && <Notice tone="bad">{view.problem}</Notice>}
          {!view.hasToken && (
            <Notice tone="warn" actions={<Button onClick={join}>Give the token…</Button>}>
              This computer no longer has its token for the hub.
            </Notice>
          )}
          {view.isTokenUnsaved && (
            <Notice tone="plain">
              This computer has no secret store, so Reprise asks for the token each time it starts.
            </Notice>
          )}
          {joined.role === 'desktop' && view.hasToken && <ThisDesktop desk={view.desk} />}
          {view.batches && view.desktops && (
            <div className="team-columns">
              <Batches batches={view.batches} />
              <Desktops desktops={view.desktops} />
            </div>
          )}
        </div>
      )}
    </Screen>
  );
}
