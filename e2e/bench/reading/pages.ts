import { HEADINGS } from './records.ts';

const THEMES = [
  'td,th{border:1px solid #bbb;padding:3px 6px} th{background:#e8e8e8}',
  'td,th{padding:5px 9px} tr:nth-child(even){background:#f1f4f8} th{background:#2f4a6d;color:#fff} body{color:#222}',
  'body{background:#1f2226;color:#d6d9de} td,th{border:1px solid #41464d;padding:3px 7px} tr:nth-child(6){background:#0a5cc0;color:#fff}',
  'td,th{border-bottom:1px solid #ddd;padding:6px 10px} body{color:#444} td:first-child{color:#0b57d0;text-decoration:underline}',
  'td,th{border:1px solid #777;padding:1px 4px} tr:nth-child(9){background:#0078d7;color:#fff} tr:nth-child(4){background:#fff3c4} td:nth-child(6){color:#b00020}',
];

const escape = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const page = (font: string, size: number, style: string, body: string) =>
  `<!doctype html><meta charset="utf-8"><style>body{font:${size}px '${font}';margin:12px} input,button,select{font:inherit}
  table{border-collapse:collapse;white-space:nowrap} th{text-align:left} ${style}</style>${body}`;
const table = (rows: string[][], headings: string[] = []) =>
  `<table><tr>${headings.map((text) => `<th>${text}`).join('')}${rows.map((row) => `<tr>${row.map((text) => `<td>${escape(text)}`).join('')}`).join('')}</table>`;

export const gridPage = (rows: string[][], font: string, size: number, theme: number, headings = HEADINGS) =>
  page(
    font,
    size,
    `${THEMES[theme % THEMES.length]} td:nth-child(7n+5),td:nth-child(7n+6){text-align:right}`,
    table(rows, headings),
  );

export const themedPage = (rows: string[][], font: string, size: number, style: string) =>
  page(font, size, `td{border:1px solid;padding:3px 7px} ${style}`, table(rows));

export const identifierPage = (rows: string[][], font: string, size: number, theme: number) =>
  page(font, size, THEMES[theme % 3], table(rows));

export const dialogPage = (font: string) =>
  page(
    font,
    13,
    'body{background:#f0f0f0} button{min-width:80px;margin-right:8px}',
    `<p>Order 4500027611 has changes that are not saved.<p>Do you want to save them before closing?
  <p><label><input type="checkbox"> Do not ask again</label><p><button>Save</button><button>Discard</button><button>Cancel</button>`,
  );

export function formPage(rows: string[][], font: string, quantity: string) {
  const fields = {
    Customer: 'Krüger & Söhne GmbH',
    Reference: 'PO-204518',
    Quantity: quantity,
    'Unit price': '1.249,00 €',
    'Delivery date': '14.03.2026',
  };
  const inputs = Object.entries(fields).map(
    ([label, value]) => `<p><label><span>${label}</span><input value="${escape(value)}"></label>`,
  );
  const body = `<h2>Sales orders</h2>${inputs.join('')}<p><button>Save</button> <button>Cancel</button></p>${table(rows, HEADINGS)}`;
  return page(font, 13, `${THEMES[0]} span{display:inline-block;width:120px} table{width:100%}`, body);
}
