/** Seeded business pages in many styles. Each control carries the sentence that should find it, in `data-step`. */

import { dice } from '../dice.ts';
import type { Dice } from '../dice.ts';

const LABELS = [
  ...['Customer', 'Order type', 'Quantity', 'Reference', 'Delivery date', 'Cost centre', 'Plant', 'Amount', 'Email'],
  ...['First name', 'Last name', 'Name', 'City', 'ZIP', 'Address line 1', 'Address line 2', 'Status', 'Invoice no.'],
];
const VALUES = ['Acme GmbH', '1200', 'ZOR', 'Berlin', '12.03.2025', 'kim@example.com', 'Quantity', '4711-A'];
const COMPANIES = ['Acme', 'Globex', 'Initech Ltd', 'Umbrella', 'Stark Industries', 'Hooli', 'Wayne & Co', 'Soylent'];
export const FONTS = [
  'Liberation Sans',
  'DejaVu Sans',
  'Open Sans',
  'Roboto',
  'Carlito',
  'Nimbus Sans',
  'Liberation Serif',
];

const asks = (step: string, more = '') => `data-step='${step}' ${more}`;
const decoy = (step: string) => `<i hidden data-decoy='${step}'></i>`;

function styles({ pick }: Dice, seed: number, dark: boolean) {
  const [paper, ink, line, fill, well] = dark
    ? [pick(['#1e1e1e', '#2b2d30', '#121826']), '#e4e4e4', pick(['#555', '#444']), '#3a3d41', pick(['#181818', '#333'])]
    : [
        pick(['#fff', '#f0f0f0', '#f8f9fa', '#dfebf5']),
        pick(['#000', '#222', '#333']),
        pick(['#767676', '#ccc', '#dee2e6']),
        '#e9e9ee',
        '#fff',
      ];
  const pad = pick([2, 4, 7]);
  const fields = [
    `border:1px solid ${line};background:${well}`,
    `border:1px solid ${line};background:${well};border-radius:6px`,
    `border:0;background:${paper === '#fff' ? '#f1f3f4' : dark ? fill : '#fff'};border-radius:4px`,
    `border:0;border-bottom:1px solid #888;background:none`,
    `border:2px inset ${dark ? '#666' : '#ddd'};background:${well}`,
    `border:0;border-bottom:1px solid #888;background:${fill};border-radius:4px 4px 0 0`,
    `border:1px solid ${line};background:${well};border-radius:20px;padding-left:12px`,
  ];
  const buttons = pick([
    '',
    `border:0;background:#0b63ce;color:#fff;border-radius:5px;padding:${pad + 2}px 14px`,
    `border:1px solid ${line};background:${well};color:${ink};border-radius:4px;padding:${pad + 1}px 12px`,
    `border:2px outset #ddd;background:${fill};color:${ink};padding:2px 16px`,
    `border:0;background:#2e7d32;color:#fff;border-radius:20px;padding:${pad + 2}px 18px`,
  ]);
  const stripe = dark ? '#ffffff12' : '#0000000d';
  const grid = pick([
    `td,th{border:1px solid ${line}}`,
    `td,th{border-bottom:1px solid ${line}}`,
    `tr:nth-child(even){background:${stripe}}`,
    '',
    `td,th{border:1px solid ${line}}th{background:${fill}}tr:nth-child(even){background:${stripe}}`,
  ]);
  return `:root{color-scheme:${dark ? 'dark' : 'light'}}body{margin:14px 20px;background:${paper};color:${ink};font:${pick([12, 13, 14, 15])}px "${pick(FONTS)}"}
    input,select,textarea,button{font:inherit;box-sizing:border-box}h2{margin:6px 0 12px}
    .field{color:${ink};padding:${pad}px 6px;width:${pick([150, 200, 240])}px;${fields[seed % fields.length]}}
    button{margin-right:8px;${buttons}}button:disabled{color:${dark ? '#777' : '#a0a0a0'};background:${fill}}
    table{border-collapse:collapse;margin:12px 0}td,th{padding:${pad + 1}px ${pick([8, 14])}px}th{text-align:${pick(['left', 'left', 'center'])}}${grid}
    td button{padding:1px 8px;margin:0}a{color:${dark ? '#8ab4f8' : '#0645ad'}}small{display:block;opacity:.7}
    .card{border:1px solid ${line};border-radius:6px;padding:10px;width:170px;background:${well}}.paper{background:${paper}}`;
}

function form({ pick, shuffle, chance }: Dice, seed: number) {
  const layout = ['left', 'above', 'right', 'placeholder', 'left', 'floating', 'above', 'notched'][seed % 8];
  const [colon, labelWidth] = [chance(0.4) && !/place|float|notch/.test(layout) ? ':' : '', pick([115, 140, 260])];
  const labels = shuffle(LABELS);
  const field = (label: string, index: number) => {
    const value = layout !== 'placeholder' && chance(0.4) ? pick(VALUES) : '';
    const text = `${label}${colon}${chance(0.2) ? ' <b style="color:#d33">*</b>' : ''}`;
    const tall =
      layout === 'floating'
        ? 'padding-top:22px'
        : layout === 'notched'
          ? 'padding:12px 10px;border:1px solid #888;border-radius:4px;background:none'
          : '';
    const common = `class=field style="${tall}${index === 2 && !tall && layout !== 'placeholder' ? 'width:90px' : ''}"`;
    const typed = asks(`Type x into the "${label}" field`, `data-text="${value}"`);
    let control = `<input ${common} value="${value}" placeholder="${layout === 'placeholder' ? label : ''}" ${typed}>`;
    if (index === 3 && layout !== 'placeholder')
      control = `<select ${common} ${asks(`Select x from the "${label}" dropdown`, 'data-text=Standard')}><option>Standard</select>`;
    if (index === 6 && /left|above|right/.test(layout))
      control = `<textarea ${common} rows=3 ${typed}>${value}</textarea>`;
    const over = (style: string, kind = '') =>
      `<div style="position:relative"><span class="${kind}" style="position:absolute;font-size:11px;opacity:.95;${style}">${text}</span>${control}</div>`;
    if (layout === 'floating') return over('left:8px;top:4px;color:#888');
    if (layout === 'notched') return over('left:8px;top:-7px;padding:0 4px', 'paper');
    if (layout === 'placeholder') return `<div>${control}</div>`;
    if (layout === 'above')
      return `<div><div style="margin-bottom:4px">${text}</div>${control}${index === 1 ? '<small>As on the contract</small>' : ''}</div>`;
    return `<div style="display:flex;gap:8px;align-items:baseline"><span style="width:${labelWidth}px;text-align:${layout}">${text}</span>${control}</div>`;
  };
  const checkbox = (label: string) => {
    const on = chance(0.5);
    return `<label style="margin-right:18px"><input type=checkbox ${on ? 'checked' : ''} ${asks(`Check the "${label}" checkbox`, `data-checked=${on}`)}> ${label}</label>`;
  };
  const button = (label: string, more = '') => `<button ${asks(`Press the "${label}" button`, more)}>${label}</button>`;
  const gap = /left|right/.test(layout) ? pick([2, 6, 12]) : 14;
  return `<h2>Submit</h2><div style="display:grid;grid-template-columns:repeat(${pick([1, 2, 2])},max-content);gap:${gap}px 28px">${labels.slice(0, 7).map(field).join('')}</div>
    <p>${['Urgent', 'Send a copy', 'Gift wrap'].map(checkbox).join('')}</p>
    <p>${button('Submit')}${button('Postpone')}${button('Save as draft')}${button('Delete', 'disabled data-disabled=true')}<button>Help</button><button>Help</button></p>
    ${['Click "Post"', 'Press the "Help" button', 'Type x into the "Submit" field', 'Type x into the "Urgent" field', 'Type x into the "Supplier" field', 'Check the "Postpone" checkbox'].map(decoy).join('')}`;
}

function table({ pick, shuffle, chance, next }: Dice, prefix: string, count: number, narrow: boolean) {
  const base = 1000 + Math.floor(next() * 8000);
  const idOf = (offset: number) => `${prefix}${base + offset}`;
  const [twoLines, asLink] = [chance(0.25), chance(0.4)];
  const rows = shuffle([0, 1, 2, 10, 11, 100, 101, 20].slice(0, count)).map((offset, index) => {
    const within = `the row containing "${idOf(offset)}"`;
    const doubled = index === 1;
    const ask = (step: string, text?: string) =>
      doubled ? '' : asks(step, text === undefined ? '' : `data-text="${text}"`);
    const cell = (column: string, text: string, style = '') =>
      `<td style="${style}" ${ask(`Remember the "${column}" column of ${within} as x`, text)}>${text}</td>`;
    const open = ask(`Click "Open" in ${within}`);
    const row = `<tr><td>${idOf(offset)}${twoLines ? `<small>${pick(COMPANIES)}</small>` : ''}</td>${narrow ? '' : cell('Buyer', pick(COMPANIES))}
      ${cell('Net', `${chance(0.3) ? '-' : ''}${(next() * 900).toFixed(2)}`, 'text-align:right;min-width:60px')}${narrow ? '' : cell('Status', pick(['Paid', 'Blocked', 'In review', '']))}
      <td>${asLink ? `<a href=# ${open}>Open</a>` : `<button ${open}>Open</button>`}</td></tr>`;
    return doubled ? row + row + decoy(`Click "Open" in ${within}`) : row;
  });
  const absent = [3, 12, 110, 8].map((offset) => decoy(`Click "Open" in the row containing "${idOf(offset)}"`));
  const headings = narrow ? ['Document', 'Net', ''] : ['Document', 'Buyer', 'Net', 'Status', 'Action'];
  return `<table><tr>${headings.map((heading) => `<th>${heading}</th>`).join('')}</tr>${rows.join('')}</table>${absent.join('')}${decoy(`Click "${idOf(0).slice(0, -1)}"`)}`;
}

function cards({ shuffle }: Dice) {
  const card = (name: string) =>
    `<div class=card><b>${name}</b><p style="margin:6px 0">Due this week</p><button ${asks(`Click "Approve" in the item containing "${name}"`)}>Approve</button></div>`;
  return `<div style="display:flex;gap:14px">${shuffle(['Travel claim', 'Laptop order', 'Training']).map(card).join('')}</div>${decoy('Click "Approve"')}`;
}

export function pageMarkup(seed: number, dark: boolean): string {
  const random = dice(seed);
  const head = `<!doctype html><meta charset=utf-8><style>${styles(random, seed, dark)}</style>`;
  const prefix = random.pick(['450002', 'INV-', 'PO', 'SO-24-']);
  const lower = [
    () => table(random, prefix, 6, false),
    () => table(random, prefix, 6, false),
    () => table(random, prefix, 3, false) + cards(random),
    () =>
      `<div style="display:flex;gap:30px;align-items:start">${table(random, prefix, 5, true)}${table(random, '77', 5, true)}</div>`,
    () => table(random, prefix, 8, false),
  ][seed % 5];
  return head + form(random, seed) + lower();
}
