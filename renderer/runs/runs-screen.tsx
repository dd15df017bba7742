import { FolderOpen } from 'lucide-react';
import { chooseFileToOpen } from '../sharing/open-file.tsx';
import { Button } from '../ui/button.tsx';
import { Screen } from '../ui/screen.tsx';
import { RunList } from './run-list.tsx';

export function RunsScreen() {
  const open = (
    <Button icon={FolderOpen} onClick={chooseFileToOpen}>
      Open a run from a file
    </Button>
  );
  return (
    <Screen title="Runs" detail="The newest runs of every flow" actions={open}>
      <RunList />
    </Screen>
  );
}
