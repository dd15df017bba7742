import { GraduationCap, Import, Info, Keyboard, LogOut, Menu as MenuIcon, ZoomIn, ZoomOut } from 'lucide-react';
import { startPractice } from '../recorder/practice.tsx';
import { chooseFileToOpen } from '../sharing/open-file.tsx';
import { openDialog } from '../ui/feedback/dialog.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import { ask } from './ipc.ts';
import { KeysDialog } from './keys-dialog.tsx';

const groups = [
  [
    { label: 'Import a flow or open a run…', icon: Import, keys: 'Ctrl+O', run: chooseFileToOpen },
    { label: 'Practise on Order Desk', icon: GraduationCap, run: startPractice },
  ],
  [
    { label: 'Larger text', icon: ZoomIn, keys: 'Ctrl++', run: () => ask('shell.act', 'larger') },
    { label: 'Smaller text', icon: ZoomOut, keys: 'Ctrl+-', run: () => ask('shell.act', 'smaller') },
    { label: 'Keyboard shortcuts', icon: Keyboard, keys: 'F1', run: () => openDialog(<KeysDialog />) },
  ],
  [
    { label: 'About Reprise', icon: Info, run: () => ask('shell.act', 'about') },
    { label: 'Quit', icon: LogOut, run: () => ask('shell.act', 'quit') },
  ],
];

/** What no screen has a button for. */
export function AppMenu() {
  const trigger = (
    <button type="button">
      <MenuIcon />
      Menu
    </button>
  );
  return <Menu trigger={trigger} groups={groups} />;
}
