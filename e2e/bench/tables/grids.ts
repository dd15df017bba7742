import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openWebWindow } from '../../player/chromium.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { person } from '../../support/person.ts';

type Rows = Record<string, string>[];

/** Someone else's grid, in its default look. */
export interface Grid {
  window: string;
  packages: string[];
  /** What ends the sentence that reads it. */
  paging?: string;
  open(desktop: TestDesktop, rows: Rows): Promise<{ close(): unknown } | void>;
}

const installed = (file: string) => readFileSync(createRequire(import.meta.url).resolve(file), 'utf8');

function inBrowser(style: string, scripts: string[], body: string, start: string): Grid['open'] {
  return async (desktop, rows) => {
    const browser = await openWebWindow(desktop, { width: 1080, height: 1000, scale: 1 });
    const { page } = browser;
    await page.setContent(`<title>Invoices</title><body style="font: 14px sans-serif; margin: 16px">${body}`);
    await page.addStyleTag({ content: installed(style) });
    for (const script of scripts) await page.addScriptTag({ content: installed(script) });
    await page.evaluate(`const rows = ${JSON.stringify(rows)}, names = Object.keys(rows[0]); ${start}; 0`);
    return browser;
  };
}

export const GRIDS: Record<string, Grid> = {
  paged: {
    window: 'Invoices',
    packages: ['chromium'],
    paging: ', paging with "Next"',
    open: inBrowser(
      'datatables.net-dt/css/dataTables.dataTables.css',
      ['datatables.net'],
      '<table id="grid" class="display compact"></table>',
      `new DataTable('#grid', { data: rows, columns: names.map((data) => ({ data, title: data })), order: [], pageLength: 25,
        language: { paginate: { first: 'First', previous: 'Previous', next: 'Next', last: 'Last' } } })`,
    ),
  },
  virtual: {
    window: 'Invoices',
    packages: ['chromium'],
    open: inBrowser(
      'tabulator-tables/dist/css/tabulator.css',
      ['tabulator-tables/dist/js/tabulator.js'],
      '<div id="grid"></div>',
      `new Tabulator('#grid', { data: rows, height: 900, layout: 'fitColumns', columns: names.map((field) => ({ field, title: field })) })`,
    ),
  },
  wide: {
    window: 'Invoices',
    packages: ['chromium'],
    open: inBrowser(
      'tabulator-tables/dist/css/tabulator.css',
      ['tabulator-tables/dist/js/tabulator.js'],
      '<div id="grid" style="width: 640px"></div>',
      `new Tabulator('#grid', { data: rows, height: 900, columns: names.map((field) => ({ field, title: field, width: 200 })) })`,
    ),
  },
  gtk: {
    window: 'Invoices',
    packages: ['yad'],
    async open(desktop, rows) {
      const columns = Object.keys(rows[0]).map((name) => `--column=${name}`);
      const cells = rows.flatMap((row) => Object.values(row));
      desktop.start('yad', [
        '--list',
        '--no-markup',
        '--title=Invoices',
        '--geometry=900x950+20+20',
        ...columns,
        '--',
        ...cells,
      ]);
      await desktop.waitForWindow('Invoices');
      await sleep(1000 + rows.length);
    },
  },
  desktop: {
    window: 'books.db',
    packages: ['sqlitebrowser', 'sqlite3'],
    async open(desktop, rows) {
      const file = join(desktop.folder, 'books.db');
      const columns = Object.keys(rows[0]).map((name) => `${name} text`);
      const inserts = rows.map((row) => `insert into invoices values ('${Object.values(row).join("','")}');`);
      execFileSync('sqlite3', [file], {
        input: `begin; create table invoices (${columns}); ${inserts.join('\n')} commit;`,
      });
      desktop.start('sqlitebrowser', ['--table', 'invoices', file], { HOME: desktop.folder });
      const window = String(await desktop.waitForWindow('books.db'));
      // It restores its own size a moment after it shows, and now and then asks whether to abort its own loading.
      await sleep(2000);
      await person(desktop).press('Escape');
      await desktop.run('xdotool', ['windowsize', window, '1300', '1000', 'windowmove', window, '10', '10']);
      // It cuts long names off and has no tooltips, so the column is widened first, as the halt would ask.
      await sleep(2000);
      const divider = 223 + 9 * String(rows.length).length;
      await person(desktop).drag({ x: divider, y: 155 }, { x: divider + 80, y: 155 });
    },
  },
};
