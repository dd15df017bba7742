export const ACCESSIBLE = 'org.a11y.atspi.Accessible';
export const ACTION = 'org.a11y.atspi.Action';
export const COMPONENT = 'org.a11y.atspi.Component';
export const SELECTION = 'org.a11y.atspi.Selection';
export const TEXT = 'org.a11y.atspi.Text';
export const VALUE = 'org.a11y.atspi.Value';

/** The members of AtspiRole that need more than a new name. */
export const Role = {
  comboBox: 11,
  menu: 33,
  pageTab: 37,
  password: 40,
  text: 61,
  toggleButton: 62,
  webDocument: 95,
  textRun: 116,
};

/** UI Automation's control types, each with the AtspiRole numbers that mean it. */
const ROLES: Readonly<Record<string, readonly number[]>> = {
  button: [43, 62, 129],
  calendar: [5],
  'check box': [7, 130],
  'combo box': [11],
  'data item': [56, 90],
  dialog: [2, 9, 16, 19, 22],
  document: [25, 82, 92, 93, 94, 95, 96],
  edit: [12, 40, 60, 61, 76, 77, 79],
  group: [71, 72, 85, 87, 97, 99, 101, 105, 109, 110],
  'header item': [10, 47, 57, 58],
  image: [3, 13, 26, 27, 80, 100],
  link: [88],
  list: [31, 98, 121],
  'list item': [32],
  menu: [33, 41],
  'menu bar': [34],
  'menu item': [8, 35, 45, 59],
  'progress bar': [42, 103],
  'radio button': [44],
  'scroll bar': [48],
  separator: [50],
  slider: [51],
  spinner: [52],
  'status bar': [54],
  tab: [38],
  'tab item': [37],
  table: [55],
  text: [1, 29, 73, 81, 83, 116],
  'title bar': [104],
  'tool bar': [63],
  'tool tip': [64],
  tree: [65, 66],
  'tree item': [91],
  window: [23, 69],
};

const roleNames = new Map(Object.entries(ROLES).flatMap(([name, numbers]) => numbers.map((n) => [n, name] as const)));

/** AT-SPI calls a menu bar's entries and submenus `menu`; UI Automation calls them `menu item`. */
export function roleName(role: number, name: string, states: States): string {
  if (role === Role.menu && name !== '') return 'menu item';
  if (role === Role.text && !has(states, 'editable') && !has(states, 'focusable')) return 'text';
  return roleNames.get(role) ?? 'pane';
}

/** AtspiStateType. */
const STATES = {
  active: 1,
  checked: 4,
  defunct: 6,
  editable: 7,
  enabled: 8,
  expandable: 9,
  expanded: 10,
  focusable: 11,
  focused: 12,
  pressed: 20,
  selectable: 22,
  selected: 23,
  sensitive: 24,
  showing: 25,
  visible: 30,
  indeterminate: 32,
  checkable: 41,
};

/** A set of 64 bits, in two words. */
export type States = readonly number[];

export function has(states: States, state: keyof typeof STATES): boolean {
  const bit = STATES[state];
  return (((states[bit >> 5] ?? 0) >>> (bit & 31)) & 1) === 1;
}

const CHECKABLE_ROLES = new Set([7, 8, 44, 45, 62, 130]);

export function checkedState(role: number, states: States): boolean | 'mixed' | undefined {
  const checked = has(states, 'checked') || (role === Role.toggleButton && has(states, 'pressed'));
  if (!checked && !CHECKABLE_ROLES.has(role) && !has(states, 'checkable')) return undefined;
  return has(states, 'indeterminate') ? 'mixed' : checked;
}
