import { centred, each, nativeField, nativeTable, nativeToggle, oneOf, when } from './kit.ts';
import type { Kit } from './kit.ts';
import { windows7, windows98 } from './like-windows.ts';

const bootstrap: Kit = {
  name: 'bootstrap',
  files: ['bootstrap/dist/css/bootstrap.min.css'],
  dark: 'data-bs-theme="dark"',
  parts: {
    field: '.input-group,input',
    tab: '.nav-link',
    list: '.list-group',
    'list-item': '.list-group-item',
    menu: '.dropdown-menu',
    'menu-item': '.dropdown-item',
    dialog: '.modal-content',
    message: '.toast',
  },
  labelsItself: (style) => style % 3 === 0,
  field(field, style) {
    const control = nativeField(field, `class="form-${field.role === 'dropdown' ? 'select' : 'control'}"`);
    if (style % 3 === 0) return `<div class="form-floating">${control}<label>${field.label}</label></div>`;
    const [before, after] = [field.prefix, field.unit].map((text) =>
      when(text, `<span class="input-group-text">${text}</span>`),
    );
    return before || after ? `<div class="input-group">${before}${control}${after}</div>` : control;
  },
  hasSwitch: true,
  toggle: (role, label, on) =>
    `<div class="form-check ${when(role === 'switch', 'form-switch')}">${nativeToggle(role, label, on, 'class="form-check-input"')}<label>${label}</label></div>`,
  button: (label, style, more) =>
    `<button class="btn btn-${oneOf(style, 'primary', 'outline-secondary', 'secondary btn-sm', 'success', 'outline-primary btn-sm')}" ${more}>${label}</button>`,
  tabs: (labels, style) =>
    `<nav class="nav nav-${oneOf(style, 'tabs', 'pills', 'underline', 'tabs')}">${each(labels, (label, at) => `<a class="nav-link ${when(!at, 'active')}">${label}</a>`)}</nav>`,
  table: (table, style) =>
    nativeTable(
      table,
      `class="table table-${oneOf(style, 'striped', 'bordered table-sm', 'sm', 'borderless', 'hover')}"`,
    ),
  list: (labels) =>
    `<ul class="list-group">${each(labels, (label, at) => `<li class="list-group-item ${when(at === 1, 'active')}">${label}</li>`)}</ul>`,
  menu: (labels) =>
    `<div class="dropdown-menu show position-static">${each(labels, (label) => `<a class="dropdown-item">${label}</a>`)}</div>`,
  dialog: (
    title,
    body,
    buttons,
  ) => `<div class="modal-backdrop fade show"></div><div class="modal d-block"><div class="modal-dialog modal-dialog-centered"><div class="modal-content">
    <div class="modal-header"><h5 class="modal-title">${title}</h5><button class="btn-close"></button></div><div class="modal-body">${body}</div><div class="modal-footer">${buttons}</div></div></div></div>`,
  message: (text) => `<div class="toast show"><div class="toast-body">${text}</div></div>`,
};

const bulma: Kit = {
  name: 'bulma',
  files: ['bulma/css/bulma.min.css'],
  dark: 'data-theme="dark"',
  parts: {
    field: '.has-addons,input',
    tab: '.tabs a',
    tree: '.branches',
    'tree-node': '.branches a',
    list: '.panel',
    'list-item': '.panel-block',
    menu: '.dropdown-content',
    'menu-item': '.dropdown-item',
    dialog: '.modal-card',
    message: '.notification',
  },
  field(field, style) {
    const size = oneOf(style, '', 'is-small', '', 'is-rounded');
    if (field.role === 'dropdown') return `<div class="select is-fullwidth ${size}">${nativeField(field)}</div>`;
    const control = nativeField(field, `class="${field.role === 'field' ? 'input' : 'textarea'} ${size}"`);
    const [before, after] = [field.prefix, field.unit].map((text) =>
      when(text, `<p class="control"><span class="button is-static ${size}">${text}</span></p>`),
    );
    return before || after
      ? `<div class="field has-addons">${before}<p class="control is-expanded">${control}</p>${after}</div>`
      : control;
  },
  toggle: (role, label, on) => `<label class="${role}">${nativeToggle(role, label, on)} ${label}</label>`,
  button: (label, style, more) =>
    `<button class="button ${oneOf(style, 'is-primary', '', 'is-link is-small', 'is-light', 'is-danger is-outlined')}" ${more}>${label}</button>`,
  tabs: (labels, style) =>
    `<div class="tabs ${oneOf(style, '', 'is-boxed', 'is-toggle')}"><ul>${each(labels, (label, at) => `<li class="${when(!at, 'is-active')}"><a>${label}</a></li>`)}</ul></div>`,
  table: (table, style) =>
    nativeTable(
      table,
      `class="table is-fullwidth ${oneOf(style, 'is-striped', 'is-bordered is-narrow', 'is-narrow')}"`,
    ),
  list: (labels) => `<nav class="panel">${each(labels, (label) => `<a class="panel-block">${label}</a>`)}</nav>`,
  tree: (branches) =>
    `<aside class="menu branches"><ul class="menu-list">${each(branches, ({ label, children }) => `<li><a>${label}</a><ul>${each(children, (child) => `<li><a>${child}</a></li>`)}</ul></li>`)}</ul></aside>`,
  menu: (labels) =>
    `<div class="dropdown"><div class="dropdown-content">${each(labels, (label) => `<a class="dropdown-item">${label}</a>`)}</div></div>`,
  dialog: (
    title,
    body,
    buttons,
  ) => `<div class="modal is-active"><div class="modal-background"></div><div class="modal-card"><header class="modal-card-head"><p class="modal-card-title">${title}</p><button class="delete"></button></header>
    <section class="modal-card-body">${body}</section><footer class="modal-card-foot" style="gap:8px">${buttons}</footer></div></div>`,
  message: (text) => `<div class="notification is-success">${text}</div>`,
};

const fomantic: Kit = {
  name: 'fomantic',
  files: ['fomantic-ui-css/semantic.min.css'],
  parts: {
    field: '.ui.input',
    dropdown: '.selection',
    tab: '.tabs .item',
    list: '.vertical.pointing',
    'list-item': '.vertical.pointing .item',
    tree: '.ui.list',
    'tree-node': '.ui.list .header',
    menu: '.commands',
    'menu-item': '.commands .item',
    dialog: '.modal',
    message: '.message',
  },
  field(field) {
    const { role, value, prefix, unit, clearable } = field;
    if (role === 'dropdown')
      return `<div class="ui fluid selection dropdown"><i class="dropdown icon"></i><div class="text">${value}</div></div>`;
    if (role === 'text-area') return `<div class="ui form">${nativeField(field)}</div>`;
    const kind = prefix ? 'labeled' : unit ? 'right labeled' : when(clearable, 'icon');
    return `<div class="ui fluid ${kind} input">${when(prefix, `<div class="ui label">${prefix}</div>`)}${nativeField(field)}${when(unit, `<div class="ui basic label">${unit}</div>`)}${when(kind === 'icon', '<i class="times icon"></i>')}</div>`;
  },
  hasSwitch: true,
  toggle: (role, label, on) =>
    `<div class="ui ${{ radio: 'radio', switch: 'toggle', checkbox: '' }[role]} checkbox">${nativeToggle(role, label, on)}<label>${label}</label></div>`,
  button: (label, style, more) =>
    `<button class="ui ${oneOf(style, 'primary', '', 'basic', 'mini', 'positive')} button" ${more}>${label}</button>`,
  tabs: (labels, style) =>
    `<div class="ui ${oneOf(style, 'tabular', 'secondary pointing', 'pointing')} menu tabs">${each(labels, (label, at) => `<a class="item ${when(!at, 'active')}">${label}</a>`)}</div>`,
  table: (table, style) =>
    nativeTable(
      table,
      `class="ui ${oneOf(style, 'celled', 'striped compact', 'very basic', 'very compact celled')} unstackable table"`,
    ),
  list: (labels) =>
    `<div class="ui fluid vertical pointing menu">${each(labels, (label, at) => `<a class="item ${when(at === 1, 'active')}">${label}</a>`)}</div>`,
  tree(branches) {
    const node = (icon: string, label: string, below = '') =>
      `<div class="item"><i class="${icon} icon"></i><div class="content"><div class="header">${label}</div>${below}</div></div>`;
    return `<div class="ui list">${each(branches, ({ label, children }) => node('folder', label, `<div class="list">${each(children, (child) => node('file', child))}</div>`))}</div>`;
  },
  menu: (labels) =>
    `<div class="ui vertical menu commands">${each(labels, (label) => `<a class="item">${label}</a>`)}</div>`,
  dialog: (title, body, buttons) =>
    centred(
      `<div class="ui tiny active modal" style="position:static"><div class="header">${title}</div><div class="content">${body}</div><div class="actions">${buttons}</div></div>`,
      '#000c',
    ),
  message: (text) => `<div class="ui positive message">${text}</div>`,
};

const materialize: Kit = {
  name: 'materialize',
  files: ['materialize-css/dist/css/materialize.min.css'],
  parts: {
    tab: '.tab',
    list: '.collection',
    'list-item': '.collection-item',
    menu: '.dropdown-content',
    'menu-item': '.dropdown-content li',
    dialog: '.modal',
    message: '.toast',
  },
  labelsItself: () => true,
  field(field) {
    if (field.role === 'dropdown')
      return `<label>${field.label}</label>${nativeField(field, 'class="browser-default"')}`;
    const control = nativeField(field, when(field.role === 'text-area', 'class="materialize-textarea"'));
    return `<div class="input-field" style="margin-bottom:0">${control}<label class="${when(field.value || field.placeholder, 'active')}">${field.label}</label></div>`;
  },
  hasSwitch: true,
  toggle: (role, label, on) =>
    role === 'switch'
      ? `<div class="switch"><label>${nativeToggle(role, label, on)}<span class="lever"></span>${label}</label></div>`
      : `<label>${nativeToggle(role, label, on, 'class="filled-in with-gap"')}<span>${label}</span></label>`,
  button: (label, style, more) =>
    `<button class="${oneOf(style, 'btn', 'btn-flat', 'btn-small', 'btn blue')}" ${more}>${label}</button>`,
  tabs: (labels) =>
    `<ul class="tabs">${each(labels, (label, at) => `<li class="tab"><a class="${when(!at, 'active')}">${label}</a></li>`)}</ul>`,
  table: (table, style) => nativeTable(table, `class="${oneOf(style, 'striped', '', 'centered')}"`),
  list: (labels) =>
    `<div class="collection">${each(labels, (label, at) => `<a class="collection-item ${when(at === 1, 'active')}">${label}</a>`)}</div>`,
  menu: (labels) =>
    `<ul class="dropdown-content" style="display:block;opacity:1;position:static">${each(labels, (label) => `<li><a>${label}</a></li>`)}</ul>`,
  dialog: (title, body, buttons) =>
    centred(
      `<div class="modal" style="display:block;position:static;max-height:none"><div class="modal-content"><h5>${title}</h5>${body}</div><div class="modal-footer">${buttons}</div></div>`,
    ),
  message: (text) => `<div class="toast" style="top:0">${text}</div>`,
};

const carbon: Kit = {
  name: 'carbon',
  files: ['carbon-components/css/carbon-components.min.css'],
  parts: {
    tab: '.bx--tabs__nav-item',
    list: '.bx--side-nav__items',
    'list-item': '.bx--side-nav__item',
    menu: '.bx--overflow-menu-options',
    'menu-item': '.bx--overflow-menu-options__option',
    dialog: '.bx--modal-container',
    message: '.bx--toast-notification',
  },
  labelsItself: () => true,
  field(field) {
    const kind = { field: 'text-input', 'text-area': 'text-area', dropdown: 'select-input' }[field.role];
    const arrow = when(
      field.role === 'dropdown',
      '<svg class="bx--select__arrow" width="16" viewBox="0 0 16 16"><path d="M3 6l5 5 5-5" fill="none" stroke="#161616"/></svg>',
    );
    return `<label class="bx--label">${field.label}</label><div style="position:relative">${nativeField(field, `class="bx--${kind}" style="width:100%"`)}${arrow}</div>`;
  },
  toggle: (role, label, on) =>
    role === 'radio'
      ? `<div class="bx--radio-button-wrapper">${nativeToggle(role, label, on, 'class="bx--radio-button"')}<label class="bx--radio-button__label"><span class="bx--radio-button__appearance"></span><span>${label}</span></label></div>`
      : `<div class="bx--form-item bx--checkbox-wrapper">${nativeToggle(role, label, on, 'class="bx--checkbox"')}<label class="bx--checkbox-label"><span class="bx--checkbox-label-text">${label}</span></label></div>`,
  button: (label, style, more) =>
    `<button class="bx--btn bx--btn--sm bx--btn--${oneOf(style, 'primary', 'secondary', 'tertiary', 'ghost')}" ${more}>${label}</button>`,
  tabs: (labels) =>
    `<div class="bx--tabs"><ul class="bx--tabs__nav">${each(labels, (label, at) => `<li class="bx--tabs__nav-item ${when(!at, 'bx--tabs__nav-item--selected')}"><a class="bx--tabs__nav-link">${label}</a></li>`)}</ul></div>`,
  table: (table, style) =>
    nativeTable(table, `class="bx--data-table bx--data-table--${oneOf(style, 'short', 'zebra', 'compact')}"`),
  list: (labels) =>
    `<ul class="bx--side-nav__items">${each(labels, (label) => `<li class="bx--side-nav__item" style="width:auto;height:auto"><a class="bx--side-nav__link"><span class="bx--side-nav__link-text">${label}</span></a></li>`)}</ul>`,
  menu: (labels) =>
    `<ul class="bx--overflow-menu-options bx--overflow-menu-options--open" style="position:static">${each(labels, (label) => `<li class="bx--overflow-menu-options__option"><span class="bx--overflow-menu-options__btn">${label}</span></li>`)}</ul>`,
  dialog: (title, body, buttons) =>
    `<div class="bx--modal is-visible"><div class="bx--modal-container"><div class="bx--modal-header"><p class="bx--modal-header__heading">${title}</p></div><div class="bx--modal-content">${body}</div><div class="bx--modal-footer">${buttons}</div></div></div>`,
  message: (text) =>
    `<div class="bx--toast-notification bx--toast-notification--success"><p class="bx--toast-notification__title" style="margin-bottom:1rem">${text}</p></div>`,
};

export const STYLE_SHEETS = [bootstrap, bulma, fomantic, materialize, windows98, windows7, carbon];
