import { CircleDot, Import, SearchX } from 'lucide-react';
import { useState } from 'react';
import { counted } from '../../app/flow/words.ts';
import { ask, usePush } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { chooseFileToOpen } from '../sharing/open-file.tsx';
import { Button } from '../ui/controls/button.tsx';
import { SearchField } from '../ui/controls/fields.tsx';
import { Busy, Empty, Notice } from '../ui/feedback/notice.tsx';
import { Screen } from '../ui/layout/screen.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { FlowTile } from './flow-tile.tsx';
import { Welcome } from './welcome.tsx';
import '../ui/styles/gallery.css';

export function LibraryScreen() {
  const { value: flows, error, reload } = useLoaded('flows', () => ask('library.list'));
  const [search, setSearch] = useState('');
  usePush('flow.changed', reload);
  usePush('run.changed', reload);

  const words = search.toLowerCase().split(/\s+/);
  const shown = flows?.filter(({ name, description, window }) =>
    words.every((word) => [name, description, window].join(' ').toLowerCase().includes(word)),
  );
  const actions = (
    <>
      {Boolean(flows?.length) && <SearchField label="Search flows" value={search} onChange={setSearch} />}
      <Button icon={Import} onClick={chooseFileToOpen}>
        Import
      </Button>
      <Button icon={CircleDot} look={flows?.length ? 'primary' : 'plain'} onClick={() => go({ screen: 'pick' })}>
        Record a flow
      </Button>
    </>
  );

  function content() {
    if (error) return <Notice tone="bad">{error}</Notice>;
    if (!flows || !shown) return <Busy>Opening your flows…</Busy>;
    if (flows.length === 0) return <Welcome />;
    if (shown.length === 0) {
      return (
        <Empty
          icon={SearchX}
          title="No flow matches"
          actions={<Button onClick={() => setSearch('')}>Show all flows</Button>}
        >
          The search looks at names, descriptions and window titles. Try fewer words.
        </Empty>
      );
    }
    return (
      <ul className="gallery" aria-label="Flows">
        {shown.map((flow) => (
          <FlowTile key={flow.id} flow={flow} />
        ))}
      </ul>
    );
  }

  return (
    <Screen title="Flows" detail={flows?.length ? counted(flows.length, 'flow') : undefined} actions={actions}>
      <div className="scroll padded">{content()}</div>
    </Screen>
  );
}
