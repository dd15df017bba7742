import { jedit, notepad, regedit, wordpad } from './desktop/editors.ts';
import { customer, register } from './desktop/gnucash.ts';
import { homebank } from './desktop/homebank.ts';
import { throughRdp } from './desktop/program.ts';
import { dialogForm, nano, yadForm } from './desktop/script-forms.ts';
import { calc, gnumeric, sqliteBrowser } from './desktop/tables.ts';
import type { Task } from './task.ts';
import { access, asset, expense, hire, notice, order, supplier } from './web/forms.ts';
import { KITS } from './web/kits.ts';
import { count, invoice, ticket } from './web/lists.ts';
import { drawnWith } from './web/program.ts';
import { booking, member, refund } from './web/requests.ts';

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
  [
    ...drawnWith(KITS.carbon, order, expense, invoice('icon')),
    ...drawnWith(KITS.quasar, order, access, ticket),
    ...drawnWith(KITS.mantine, order, access, invoice('link')),
    ...drawnWith(KITS.jqueryUi, order),
    ...[sqliteBrowser, regedit, jedit, throughRdp(customer)],
  ],
  [
    ...[KITS.primeReact, KITS.blueprint, KITS.naiveUi, KITS.rsuite].flatMap((kit) =>
      drawnWith(kit, booking, refund, member),
    ),
    ...[gnumeric, throughRdp(gnumeric), yadForm],
  ],
  [
    ...drawnWith(KITS.radixThemes, refund, member, asset),
    ...drawnWith(KITS.arco, booking, refund, member),
    ...drawnWith(KITS.spectrum, order, hire, asset),
    ...drawnWith(KITS.bulma, refund, member, asset),
    ...[wordpad, throughRdp(wordpad), nano],
  ],
  [KITS.antd, KITS.fluent, KITS.uikit, KITS.pico].flatMap((kit) => drawnWith(kit, refund, member, asset)),
];
