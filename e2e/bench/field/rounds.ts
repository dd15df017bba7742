import { calc, dialogForm, homebank, notepad } from './desktop/first.ts';
import { customer, register } from './desktop/gnucash.ts';
import { throughRdp } from './desktop/program.ts';
import type { Task } from './task.ts';
import { access, asset, expense, hire, notice, order, supplier } from './web/forms.ts';
import { KITS } from './web/kits.ts';
import { count, invoice, ticket } from './web/lists.ts';
import { drawnWith } from './web/program.ts';

/** A round's programs and tasks are chosen before any of them is recorded. Only the last round has driven no fix. */
export const ROUNDS: Task[][] = [
  [
    ...drawnWith(KITS.elementPlus, order, invoice('link'), access),
    ...drawnWith(KITS.vuetify, order, expense, invoice('icon')),
    ...drawnWith(KITS.mui, hire, ticket, expense),
    ...drawnWith(KITS.bootstrap, order, supplier, notice),
    ...drawnWith(KITS.tabulator, count),
    ...drawnWith(KITS.css98, asset),
    ...drawnWith(KITS.css7, invoice('link')),
    ...[register, customer, homebank, throughRdp(homebank), calc, notepad, dialogForm],
  ],
];
