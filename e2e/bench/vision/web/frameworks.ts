import { each, nativeTable, oneOf, when } from './kit.ts';
import type { Kit } from './kit.ts';

/** A value inside a single-quoted attribute. */
const json = (value: unknown) => `'${JSON.stringify(value).replaceAll('<', '&lt;')}'`;
const inVue = (body: string, plugin: string) =>
  `<div id="app"></div><script>Vue.createApp({ template: ${JSON.stringify(body)} }).use(${plugin}).mount('#app')</script>`;
const VUE = 'vue/dist/vue.global.prod.js';

const elementPlus: Kit = {
  name: 'element-plus',
  files: [
    'element-plus/dist/index.css',
    'element-plus/theme-chalk/dark/css-vars.css',
    VUE,
    'element-plus/dist/index.full.min.js',
  ],
  dark: 'class="dark"',
  parts: {
    field: '.el-input',
    dropdown: '.el-select__wrapper',
    tab: '.el-tabs__item',
    table: '.el-table',
    list: '.el-menu',
    'list-item': '.el-menu-item',
    tree: '.el-tree',
    'tree-node': '.el-tree-node__content',
    menu: '.el-card',
    'menu-item': '.el-dropdown-menu__item',
    dialog: '.el-dialog',
    message: '.el-alert',
  },
  page: (body) =>
    `<style>body{font:14px sans-serif;margin:0}.el-input__clear{visibility:visible!important}</style>${inVue(body, 'ElementPlus')}`,
  field({ role, value, placeholder, prefix, unit, clearable }, style) {
    const common = `model-value="${value}" size="${oneOf(style, 'default', 'small', 'default', 'large')}"`;
    if (role === 'dropdown') return `<el-select ${common}><el-option value="${value}"/></el-select>`;
    return `<el-input ${common} placeholder="${placeholder}" ${when(role === 'text-area', 'type="textarea"')} ${when(clearable, 'clearable')}>
      ${when(prefix, `<template #prefix>${prefix}</template>`)}${when(unit, `<template #append>${unit}</template>`)}</el-input>`;
  },
  hasSwitch: true,
  toggle: (role, label, on) =>
    ({
      checkbox: `<el-checkbox :model-value="${on}">${label}</el-checkbox>`,
      radio: `<el-radio :model-value="${on}" :value="true">${label}</el-radio>`,
      switch: `<el-switch :model-value="${on}" active-text="${label}"/>`,
    })[role],
  button: (label, style, more) =>
    `<el-button ${oneOf(style, 'type="primary"', '', 'size="small"', 'type="success" plain', 'round')} ${more}>${label}</el-button>`,
  tabs: (labels, style) =>
    `<el-tabs model-value="0" type="${oneOf(style, '', 'card')}">${each(labels, (label) => `<el-tab-pane label="${label}"/>`)}</el-tabs>`,
  table: (
    { headers, rows },
    style,
  ) => `<el-table :data=${json(rows.map((row) => ({ ...row })))} ${oneOf(style, 'stripe', 'border', 'size="small"')}>
    ${each(headers, (header, at) => `<el-table-column label="${header}"><template #default="{ row }"><span v-html="row[${at}]"></span></template></el-table-column>`)}</el-table>`,
  list: (labels) =>
    `<el-menu default-active="1">${each(labels, (label, at) => `<el-menu-item index="${at}">${label}</el-menu-item>`)}</el-menu>`,
  tree: (branches) =>
    `<el-tree default-expand-all :data=${json(branches.map(({ label, children }) => ({ label, children: children.map((child) => ({ label: child })) })))}/>`,
  menu: (labels) =>
    `<el-card body-style="padding:0"><ul class="el-dropdown-menu">${each(labels, (label) => `<li class="el-dropdown-menu__item">${label}</li>`)}</ul></el-card>`,
  dialog: (title, body, buttons) =>
    `<el-dialog :model-value="true" title="${title}" width="480">${body}<template #footer>${buttons}</template></el-dialog>`,
  message: (text) => `<el-alert type="success" title="${text}" show-icon/>`,
};

/** Runs in the page. A tag with a capital is a component, and an attribute that starts with = is JSON. */
const IN_REACT = `function build(node) {
  if (node.nodeType === 3) return node.data.trim() || null;
  const props = {};
  for (const { name, value } of node.attributes) {
    if (name === 'style') props.ref = (element) => element?.setAttribute('style', value);
    else if (name.endsWith('Adornment')) (props.InputProps ??= {})[name] = React.createElement(MaterialUI.InputAdornment, { position: name.slice(0, -9) }, value);
    else props[name === 'class' ? 'className' : name] = value.startsWith('=') ? JSON.parse(value.slice(1)) : value;
  }
  const children = [...node.childNodes].map(build).filter(Boolean);
  if (node.tagName === 'FormControlLabel') props.control = children.pop();
  return React.createElement(MaterialUI[node.tagName] ?? node.tagName, props, ...children);
}`;

const mui: Kit = {
  name: 'mui',
  files: [
    'react/umd/react.production.min.js',
    'react-dom/umd/react-dom.production.min.js',
    '@mui/material/umd/material-ui.production.min.js',
  ],
  dark: 'class="dark"',
  parts: {
    field: '.MuiInputBase-root',
    'text-area': '.MuiInputBase-root',
    dropdown: '.MuiInputBase-root',
    tab: '.MuiTab-root',
    list: '.lines',
    'list-item': '.MuiListItemButton-root',
    menu: '.commands',
    'menu-item': '.MuiMenuItem-root',
    dialog: '.MuiDialog-paper',
    message: '.MuiAlert-root',
  },
  page: (body, dark) => `<div id="app"></div><script>${IN_REACT}
    const page = new DOMParser().parseFromString(${JSON.stringify(`<div><CssBaseline/>${body}</div>`)}, 'text/xml').documentElement;
    const theme = MaterialUI.createTheme({ palette: { mode: '${dark ? 'dark' : 'light'}' } });
    ReactDOM.render(React.createElement(MaterialUI.ThemeProvider, { theme }, build(page)), app)</script>`,
  labelsItself: () => true,
  field({ role, label, value, placeholder, prefix, unit, clearable }, style) {
    const common = `label="${label}" value="${value}" fullWidth="=true" variant="${oneOf(style, 'outlined', 'filled', 'standard')}" size="${oneOf(style, 'small', 'medium')}"`;
    if (role === 'dropdown')
      return `<TextField ${common} select="=true"><MenuItem value="${value}">${value}</MenuItem></TextField>`;
    return `<TextField ${common} placeholder="${placeholder}" ${when(role === 'text-area', 'multiline="=true" rows="=2"')} ${when(prefix, `startAdornment="${prefix}"`)} ${when(unit || clearable, `endAdornment="${unit ?? '✕'}"`)}/>`;
  },
  hasSwitch: true,
  toggle: (role, label, on) =>
    `<FormControlLabel label="${label}"><${role[0].toUpperCase()}${role.slice(1)} checked="=${on}"/></FormControlLabel>`,
  button: (label, style, more) =>
    `<Button variant="${oneOf(style, 'contained', 'outlined', 'text')}" ${more}>${label}</Button>`,
  tabs: (labels) => `<Tabs value="=0">${each(labels, (label) => `<Tab label="${label}"/>`)}</Tabs>`,
  table(table, style) {
    const components = {
      table: 'Table',
      thead: 'TableHead',
      tbody: 'TableBody',
      tr: 'TableRow',
      th: 'TableCell',
      td: 'TableCell',
    };
    return nativeTable(table, `size="${oneOf(style, 'small', 'medium')}"`).replace(
      /(?<=<\/?)(table|thead|tbody|tr|th|td)\b/g,
      (tag) => components[tag],
    );
  },
  list: (labels) =>
    `<List class="lines">${each(labels, (label, at) => `<ListItemButton selected="=${at === 1}"><ListItemText primary="${label}"/></ListItemButton>`)}</List>`,
  menu: (labels) =>
    `<Paper class="commands" elevation="=8"><MenuList>${each(labels, (label) => `<MenuItem>${label}</MenuItem>`)}</MenuList></Paper>`,
  dialog: (title, body, buttons) =>
    `<Dialog open="=true" fullWidth="=true" transitionDuration="=0"><DialogTitle>${title}</DialogTitle><DialogContent>${body}</DialogContent><DialogActions>${buttons}</DialogActions></Dialog>`,
  message: (text) => `<Alert variant="filled">${text}</Alert>`,
};

const vuetify: Kit = {
  name: 'vuetify',
  files: [
    'vuetify/dist/vuetify.min.css',
    '@mdi/font/css/materialdesignicons.min.css',
    VUE,
    'vuetify/dist/vuetify.min.js',
  ],
  dark: 'class="dark"',
  parts: {
    field: '.v-field',
    'text-area': '.v-field',
    dropdown: '.v-field',
    tab: '.v-tab',
    list: '.lines',
    'list-item': '.lines .v-list-item',
    menu: '.commands',
    'menu-item': '.commands .v-list-item',
    dialog: '.v-dialog .v-card',
    message: '.v-alert',
  },
  page: (body, dark) =>
    inVue(`<v-app>${body}</v-app>`, `Vuetify.createVuetify({ theme: { defaultTheme: '${dark ? 'dark' : 'light'}' } })`),
  labelsItself: () => true,
  field: ({ role, label, value, prefix = '', unit = '', clearable }, style) =>
    `<v-${{ field: 'text-field', 'text-area': 'textarea rows="2"', dropdown: 'select' }[role]} label="${label}" model-value="${value}" prefix="${prefix}" suffix="${unit}" hide-details
      ${when(clearable, 'clearable persistent-clear')} variant="${oneOf(style, 'filled', 'outlined', 'underlined', 'solo')}" density="comfortable"/>`,
  hasSwitch: true,
  toggle: (role, label, on) =>
    `<v-${role} label="${label}" :model-value="${on}" :value="true" color="primary" density="compact" hide-details/>`,
  button: (label, style, more) =>
    `<v-btn ${oneOf(style, 'color="primary"', '', 'variant="outlined"', 'variant="tonal"', 'variant="text"')} ${more}>${label}</v-btn>`,
  tabs: (labels) => `<v-tabs :model-value="0">${each(labels, (label) => `<v-tab>${label}</v-tab>`)}</v-tabs>`,
  table: (table, style) =>
    nativeTable(table, `density="${oneOf(style, 'compact', 'comfortable')}"`).replace(/(?<=<\/?)table/g, 'v-table'),
  list: (labels) =>
    `<v-list class="lines">${each(labels, (label, at) => `<v-list-item title="${label}" :active="${at === 1}"/>`)}</v-list>`,
  menu: (labels) =>
    `<v-list class="commands" elevation="8" density="compact">${each(labels, (label) => `<v-list-item title="${label}"/>`)}</v-list>`,
  dialog: (title, body, buttons) =>
    `<v-dialog :model-value="true" width="480" :transition="false"><v-card title="${title}"><v-card-text>${body}</v-card-text><v-card-actions>${buttons}</v-card-actions></v-card></v-dialog>`,
  message: (text) => `<v-alert type="success" text="${text}"/>`,
};

export const FRAMEWORKS = [elementPlus, mui, vuetify];
