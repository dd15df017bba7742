import type { Fact } from '../business.ts';
import type { Role } from '../sample.ts';

export interface Field extends Fact {
  role: 'field' | 'text-area' | 'dropdown';
  placeholder: string;
  clearable: boolean;
}

export interface Table {
  headers: string[];
  /** Markup. */
  rows: string[][];
}

export interface Branch {
  label: string;
  children: string[];
}

/** Selectors for what a library draws. `menu` is the panel of an open menu. */
export type Parts = Partial<Record<Role | 'menu', string>>;

/** One component library's markup. `style` is a number that picks among its own variants, the same for a whole page. */
export interface Kit {
  name: string;
  heldOut?: boolean;
  /** Style sheets and scripts, from node_modules. */
  files: string[];
  /** Attributes of `html` for the library's dark theme. */
  dark?: string;
  parts: Parts;
  page?(body: string, dark: boolean): string;
  /** True when the field draws its own label in this style. Otherwise the page puts one beside or above it. */
  labelsItself?(style: number): boolean;
  field(field: Field, style: number): string;
  toggle(role: 'checkbox' | 'radio' | 'switch', label: string, on: boolean): string;
  hasSwitch?: boolean;
  button(label: string, style: number, attributes: string): string;
  tabs(labels: string[], style: number): string;
  table(table: Table, style: number): string;
  list(labels: string[]): string;
  tree?(branches: Branch[]): string;
  menu(labels: string[]): string;
  dialog(title: string, body: string, buttons: string): string;
  message(text: string): string;
}

export const each = <T>(items: readonly T[], markup: (item: T, index: number) => string) => items.map(markup).join('');
export const when = (condition: unknown, markup: string) => (condition ? markup : '');
export const oneOf = <T>(style: number, ...variants: T[]) => variants[style % variants.length];
export const idOf = (label: string) => label.replace(/\W/g, '');

export function nativeField({ role, value, placeholder }: Field, attributes = '') {
  if (role === 'dropdown') return `<select ${attributes}><option>${value}</option></select>`;
  if (role === 'text-area') return `<textarea rows="3" placeholder="${placeholder}" ${attributes}>${value}</textarea>`;
  return `<input type="text" value="${value}" placeholder="${placeholder}" ${attributes}/>`;
}

export const nativeToggle = (role: string, label: string, on: boolean, attributes = '') =>
  `<input id="${idOf(label)}" type="${role === 'radio' ? role : 'checkbox'}" ${when(on, 'checked')} ${attributes}/>`;

export const nativeTable = ({ headers, rows }: Table, attributes = '') =>
  `<table ${attributes}><thead><tr>${each(headers, (header) => `<th>${header}</th>`)}</tr></thead>
  <tbody>${each(rows, (row) => `<tr>${each(row, (cell) => `<td>${cell}</td>`)}</tr>`)}</tbody></table>`;

export const centred = (markup: string, scrim = '#0006') =>
  `<div style="position:fixed;inset:0;z-index:900;display:flex;align-items:center;justify-content:center;background:${scrim}">${markup}</div>`;

export const NATIVE_PARTS: Parts = {
  button: 'button',
  link: 'a[href]',
  field: 'input',
  'text-area': 'textarea',
  dropdown: 'select',
  table: 'table',
  header: 'th',
  cell: 'td',
};
