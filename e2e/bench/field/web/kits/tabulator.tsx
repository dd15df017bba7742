import { TabulatorFull } from 'tabulator-tables';
import 'tabulator-tables/dist/css/tabulator.css';

const { title, grid, submit, message } = window.SPEC;
document.getElementById('app').innerHTML = `<div style="padding:16px 28px;font:14px sans-serif">
  <h2>${title}</h2><p><button>${submit}</button> <span></span></p><div id="grid"></div></div>`;
const edits = {};
const table = new TabulatorFull('#grid', {
  height: 420,
  layout: 'fitColumns',
  data: grid.rows.map((cells) => Object.fromEntries(cells.map((cell, at) => [`c${at}`, cell]))),
  columns: grid.columns.map(({ label, options, editable }, at) => ({
    title: label,
    field: `c${at}`,
    editor: options ? 'list' : editable && 'input',
    editorParams: { values: options },
  })),
});
table.on(
  'cellEdited',
  (cell) => (edits[`${cell.getData().c0} ${cell.getColumn().getDefinition().title}`] = cell.getValue()),
);
document.querySelector('button').onclick = async () => {
  await fetch('/store', { method: 'POST', body: JSON.stringify(edits) });
  document.querySelector('span').textContent = message;
};
