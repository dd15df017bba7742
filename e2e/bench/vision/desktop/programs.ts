import type { Look } from '../sample.ts';

/** One picture, or one for each of several tabs. */
export interface Stop {
  /** Keys in xdotool's spelling, or `>Label` for a click. */
  do?: string[];
  /** A pattern for the title of the window that then comes to the front. */
  title?: string;
  /** Tabs or list items to click and picture after the first picture. A number takes so many tabs. */
  pages?: number | string[];
  /** Only on the way to the next stop. */
  unpictured?: boolean;
}

export interface Program {
  name: string;
  toolkit: 'gtk' | 'qt' | 'chromium' | 'swing' | 'win32' | 'tk';
  command: string[];
  /** Its look in its own set. The training set takes the others. */
  look: Look;
  stops: Stop[];
}

export const PACKAGES =
  'galculator mousepad gtk-3-examples qalculate-gtk gnucash geany qt5ct featherpad kid3-qt sqlitebrowser ' +
  'keepassxc qpdfview adwaita-qt at-spi2-core gir1.2-atspi-2.0 python3-gi chromium default-jdk gitk git-gui wine wine64 ' +
  'gcc-mingw-w64-x86-64-win32';

const program = (
  toolkit: Program['toolkit'],
  name: string,
  command: string,
  look: Look,
  ...stops: Stop[]
): Program => ({
  name,
  toolkit,
  command: command.split(' '),
  look,
  stops,
});
const first = (title: string): Stop => ({ title, unpictured: true });

export const TUNED = [
  program(
    'gtk',
    'galculator',
    'galculator',
    'plain',
    { title: 'galculator' },
    { do: ['>Edit', '>Preferences'], title: 'Preferences' },
  ),
  program('gtk', 'mousepad', 'mousepad --disable-server --preferences', 'dark', {
    title: 'Mousepad Preferences',
    pages: 2,
  }),
  program('gtk', 'widget-factory', 'gtk3-widget-factory', 'plain', { title: 'widget-factory' }),
  program('gtk', 'gtk-demo', 'gtk3-demo --run=list_store', 'scaled', { title: 'List Store' }),
  program('gtk', 'qalculate', 'qalculate-gtk', 'plain', { title: 'Qalculate' }),
  program(
    'gtk',
    'gnucash',
    'gnucash',
    'plain',
    { title: 'Accounts' },
    { do: ['>Business'] },
    { do: ['>Customer', '>New Customer'], title: 'New Customer', pages: 1 },
    { do: ['Escape'], ...first('Accounts') },
    { do: ['>Edit', '>Preferences'], title: 'Preferences', pages: ['Business', 'General'] },
  ),
  program('qt', 'qt5ct', 'qt5ct', 'plain', { title: 'Qt5 Configuration', pages: ['Fonts', 'Interface'] }),
  program(
    'qt',
    'featherpad',
    'featherpad --standalone',
    'scaled',
    { title: 'Untitled' },
    { do: ['ctrl+shift+p'], title: 'Preferences', pages: 1 },
  ),
  program('qt', 'kid3', 'kid3-qt', 'dark', { title: 'Kid3' }),
  program(
    'qt',
    'sqlitebrowser',
    'sqlitebrowser -o checkversion/enabled=false orders.db',
    'classic',
    {
      title: 'orders.db',
      pages: ['Browse Data'],
    },
    { do: ['>Edit', '>Preferences'], title: 'Preferences', pages: 2 },
  ),
  program('chromium', 'order-desk', 'chromium', 'plain', { title: 'Order Desk' }),
  program(
    'swing',
    'swingset',
    'SwingSet2',
    'plain',
    { title: '^SwingSet2?$', unpictured: true },
    ...['JTable', 'JTree', 'JList', 'JComboBox'].map((demo) => ({ do: [`>${demo} demo`] })),
  ),
  program('swing', 'font-test', 'Font2DTest', 'classic', { title: 'Font2DTest' }),
  program(
    'swing',
    'file-chooser',
    'FileChooserDemo',
    'scaled',
    { title: 'FileChooserDemo' },
    { do: ['>Show FileChooser'], title: 'Open' },
  ),
  program('win32', 'winecfg', 'winecfg', 'plain', {
    title: 'Wine configuration',
    pages: ['Libraries', 'Graphics', 'Desktop Integration', 'Audio', 'About'],
  }),
  program(
    'win32',
    'regedit',
    'regedit',
    'classic',
    first('Registry Editor'),
    { do: ['>HKEY_CURRENT_USER', 'Right', '>Control Panel', 'Right', '>Desktop'] },
    { do: ['ctrl+f'], title: 'Find' },
  ),
  program(
    'win32',
    'notepad',
    'notepad',
    'scaled',
    first('Notepad'),
    { do: ['ctrl+h'], title: 'Replace' },
    { do: ['Escape'], ...first('Notepad') },
    { do: ['alt+f', 't'], title: 'Page Setup' },
    { do: ['Escape'], ...first('Notepad') },
    { do: ['alt+e', 'f'], title: 'Font' },
    { do: ['Escape'], ...first('Notepad') },
    { do: ['ctrl+o'], title: 'Open' },
  ),
  program(
    'win32',
    'taskmgr',
    'taskmgr',
    'classic',
    first('Task Manager'),
    { do: ['>Processes'] },
    { do: ['alt+v', 's'], title: 'Select Columns' },
  ),
  program(
    'win32',
    'wordpad',
    'write',
    'plain',
    { title: 'Wordpad' },
    { do: ['alt+o', 'p'], title: 'Paragraph' },
    { do: ['Escape'], ...first('Wordpad') },
    { do: ['alt+v', 'o'], title: 'Options' },
  ),
];

/** Scored once at the end of a piece of work. A program that drives a fix moves to the list above. */
export const HELD_OUT = [
  program('gtk', 'geany', 'geany --new-instance --no-terminal', 'plain', first('Geany'), {
    do: ['ctrl+alt+p'],
    title: 'Preferences',
    pages: ['Editor', 'Files', 'Tools', 'Templates'],
  }),
  program('qt', 'qpdfview', 'qpdfview', 'plain', first('qpdfview'), {
    do: ['>Edit', '>Settings'],
    title: 'Settings',
    pages: 2,
  }),
  program(
    'qt',
    'keepassxc',
    'keepassxc',
    'scaled',
    { title: 'KeePassXC' },
    { do: ['>Tools', '>Settings'], pages: ['Security'] },
  ),
  program('swing', 'table-example', 'TableExample', 'plain', { title: 'Connection Information' }),
  program('win32', 'game-controllers', 'control joy.cpl', 'classic', { title: 'Game Controllers', pages: ['XInput'] }),
  program('win32', 'internet-settings', 'control inetcpl.cpl', 'scaled', {
    title: 'Internet',
    pages: ['Content', 'Connections'],
  }),
  program('tk', 'gitk', '/usr/bin/gitk', 'plain', first('gitk'), {
    do: ['alt+e', 'p'],
    title: 'preferences',
    pages: 2,
  }),
  program(
    'tk',
    'git-gui',
    '/usr/lib/git-core/git-gui',
    'plain',
    { title: 'Git Gui' },
    { do: ['ctrl+n'], title: 'Create Branch' },
  ),
];
