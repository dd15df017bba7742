import { centred, each, idOf, nativeField, nativeTable, nativeToggle, when } from './kit.ts';
import type { Kit } from './kit.ts';

const titled = (title: string, body: string, style = '') =>
  `<div class="window active" style="${style}"><div class="title-bar"><div class="title-bar-text">${title}</div><div class="title-bar-controls"><button aria-label="Close"></button></div></div><div class="window-body has-space">${body}</div></div>`;

/** 98.css and 7.css share most of their markup. */
const likeWindows = (name: string, file: string, own: Pick<Kit, 'tabs' | 'table' | 'menu'>): Kit => ({
  name,
  files: [file],
  parts: {
    tab: '[role=tab]',
    list: '.lines',
    'list-item': '.lines li',
    tree: '.branches',
    'tree-node': '.branches span',
    menu: '.commands',
    'menu-item': '.commands li',
    dialog: '.asks .window',
    message: '.note',
  },
  page: (body) =>
    titled('Order entry', body, 'min-height:100vh;box-sizing:border-box').replace(
      'has-space"',
      'has-space" style="min-height:90vh"',
    ),
  field: (field) => nativeField(field, 'style="width:100%;box-sizing:border-box"'),
  toggle: (role, label, on) =>
    `<div class="field-row">${nativeToggle(role, label, on)}<label for="${idOf(label)}">${label}</label></div>`,
  button: (label, _, more) => `<button ${more}>${label}</button>`,
  list: (labels) =>
    `<ul class="tree-view has-container lines">${each(labels, (label, at) => `<li style="${when(at === 1, 'background:#0a64c8;color:#fff')}">${label}</li>`)}</ul>`,
  tree: (branches) =>
    `<ul class="tree-view has-container has-collapse-button has-connector branches">${each(branches, ({ label, children }) => `<li><details open><summary><span>${label}</span></summary><ul>${each(children, (child) => `<li><span>${child}</span></li>`)}</ul></details></li>`)}</ul>`,
  dialog: (title, body, buttons) =>
    centred(
      `<div class="asks">${titled(title, `${body}<p style="display:flex;gap:6px;justify-content:end">${buttons}</p>`, 'width:420px')}</div>`,
      'none',
    ),
  message: (text) => `<div class="note" style="background:#ffffe1;border:1px solid #000;padding:8px">${text}</div>`,
  ...own,
});

export const windows98 = likeWindows('98css', '98.css/dist/98.css', {
  tabs: (labels) =>
    `<menu role="tablist">${each(labels, (label, at) => `<li role="tab" aria-selected="${!at}"><a>${label}</a></li>`)}</menu>`,
  table: (table) => `<div class="sunken-panel">${nativeTable(table, 'style="width:100%"')}</div>`,
  menu: (labels) =>
    `<ul class="window commands" style="list-style:none;margin:0">${each(labels, (label) => `<li style="padding:3px 20px">${label}</li>`)}</ul>`,
});

export const windows7 = likeWindows('7css', '7.css/dist/7.css', {
  tabs: (labels) =>
    `<menu role="tablist">${each(labels, (label, at) => `<button role="tab" aria-selected="${!at}">${label}</button>`)}</menu>`,
  table: (table) => nativeTable(table, 'style="width:100%"'),
  menu: (labels) =>
    `<ul role="menu" class="commands" style="position:static">${each(labels, (label) => `<li role="menuitem">${label}</li>`)}</ul>`,
});
