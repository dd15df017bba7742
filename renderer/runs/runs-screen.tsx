import { FolderOpen, Sheet } from 'lucide-react';
import { create } from 'zustand';
import { choose, useChoices } from '../batch/source.ts';
import { ask } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { chooseFileToOpen } from '../sharing/open-file.tsx';
import { Button } from '../ui/controls/button.tsx';
import { SearchField, SelectField, TextField } from '../ui/controls/fields.tsx';
import { Screen } from '../ui/layout/screen.tsx';
import { statuses } from '../ui/feedback/status.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { RunList, useRuns } from './run-list.tsx';
import type { ListedRun } from './run-list.tsx';

const STATUSES = (['passed', 'blocked', 'failed', 'uncertain', 'stopped', 'error'] as const).map(
  (status) => [status, statuses[status].word] as const,
);

/** Kept while a run that it found is being looked at. The days are as a date field gives them. */
const useFilter = create(() => ({ text: '', flowId: '', status: '', from: '', to: '' }));

/** The start of a local day. A year that is still being typed limits nothing. */
function startOf(day: string, daysLater = 0): string | undefined {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return time.getFullYear() >= 2000 && time.getFullYear() <= 9999 ? time.toISOString() : undefined;
}

function openSpreadsheet({ flowId, batch }: ListedRun) {
  const source = batch?.source;
  if (source && useChoices.getState()[flowId]?.source.data !== source.data) choose(flowId, { source, fixed: {} });
  go({ screen: 'batch', flowId });
}

function BatchRows({ batch }: { readonly batch: string }) {
  const runs = useRuns({ batch });
  const [first] = runs.found?.runs ?? [];
  const open = first?.batch?.source && (
    <Button icon={Sheet} look="primary" onClick={() => openSpreadsheet(first)}>
      Open the batch
    </Button>
  );
  return (
    <Screen
      title={first ? `${first.name} · ${first.batch?.file}` : 'A batch'}
      detail={first?.batch?.summary}
      back={{ label: 'All runs', run: () => go({ screen: 'runs' }) }}
      actions={open}
    >
      <div className="scroll padded stack">
        <RunList {...runs} />
      </div>
    </Screen>
  );
}

function AllRuns() {
  const filter = useFilter();
  const { value: flows = [] } = useLoaded('flows', () => ask('library.list'));
  const flowId = flows.find(({ id }) => id === filter.flowId)?.id;
  const runs = useRuns({
    flowId,
    text: filter.text,
    status: filter.status || undefined,
    since: startOf(filter.from),
    until: startOf(filter.to, 1),
  });
  const field = (name: keyof typeof filter) => ({
    value: filter[name],
    onChange: (value: string) => useFilter.setState({ [name]: value }),
  });
  const open = (
    <Button icon={FolderOpen} onClick={chooseFileToOpen}>
      Open a run from a file
    </Button>
  );
  return (
    <Screen title="Runs" detail="The runs and batches of every flow, newest first" actions={open}>
      <search className="run-filters">
        <SearchField label="Search, such as for an invoice number" {...field('text')} />
        <SelectField
          label="Flow"
          options={[['', 'All flows'], ...flows.map(({ id, name }) => [id, name] as const)]}
          {...field('flowId')}
        />
        <SelectField label="Status" options={[['', 'Any'], ...STATUSES]} {...field('status')} />
        <TextField label="From" type="date" {...field('from')} />
        <TextField label="To" type="date" {...field('to')} />
        <Button
          look="quiet"
          disabled={!Object.values(filter).some(Boolean)}
          onClick={() => useFilter.setState(useFilter.getInitialState())}
        >
          Clear
        </Button>
      </search>
      <div className="scroll padded stack">
        <RunList {...runs} />
      </div>
    </Screen>
  );
}

export const RunsScreen = ({ batch }: { readonly batch?: string }) =>
  batch === undefined ? <AllRuns /> : <BatchRows batch={batch} />;
