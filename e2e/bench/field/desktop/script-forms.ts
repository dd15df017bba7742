import { onDesktop, textOf } from './program.ts';

const inXterm = (title: string, scale: number, script: string) => [
  'xterm',
  '-T',
  title,
  '-fa',
  'DejaVu Sans Mono',
  '-fs',
  String(12 * scale),
  '-e',
  'sh',
  '-c',
  `${script}; sleep 600`,
];
const PARCEL_FORM = ['Consignee', 'Postcode', 'Weight']
  .map((label, at) => `"${label}:" ${at + 1} 1 "" ${at + 1} 14 24 0`)
  .join(' ');

export const dialogForm = onDesktop({
  program: 'dialog',
  name: 'parcel',
  window: 'Parcel desk',
  packages: ['xterm', 'dialog'],
  command: (_, scale) =>
    inXterm(
      'Parcel desk',
      scale,
      `dialog --form "Book a parcel" 12 50 4 ${PARCEL_FORM} 2>form && dialog --yesno "Send it today?" 6 30 && mv form booked && dialog --infobox "Parcel booked" 5 30`,
    ),
  values: [
    { consignee: 'Linden Books', postcode: 'LS1 4AB', weight: '12.5' },
    { consignee: 'Kestrel Print', postcode: 'YO1 7HH', weight: '340' },
  ],
  async show(user, { consignee, postcode, weight }) {
    await user.mistype(consignee);
    await user.press('Down');
    await user.type(postcode);
    await user.press('Down');
    await user.type(weight);
    await user.press('Return');
    await user.find(/today/);
    await user.press('Return');
  },
  stored: (folder) => [textOf(folder, 'booked')].filter(Boolean),
  wanted: ({ consignee, postcode, weight }) => [`${consignee}\n${postcode}\n${weight}\n`],
});

export const yadForm = onDesktop({
  program: 'yad',
  name: 'visitor',
  window: 'Visitor book',
  packages: ['yad'],
  command: () => [
    'sh',
    '-c',
    `yad --title "Visitor book" --width 480 --form --field Visitor --field Company --field Entrance:CB --field Guests:NUM --field "Needs parking:CHK" \
      "" "" "North gate!Main door!Goods yard" "1!1..50" FALSE >form && mv form signed && yad --title "Visitor book" --text "Visitor registered"`,
  ],
  values: [
    { visitor: 'Luis Moreno', company: 'Penrose Optics', guests: '3' },
    { visitor: 'Mei Tanaka', company: 'Thornton & Sons', guests: '11' },
  ],
  async show(user, { visitor, company, guests }) {
    await user.clickText(/^Visitor$/, { right: 200 });
    await user.mistype(visitor);
    await user.press('Tab');
    await user.type(company);
    await user.clickText(/^North gate$/);
    await user.clickText(/^Goods yard$/);
    await user.clickText(/^Guests$/, { right: 200 });
    await user.press('ctrl+a');
    await user.type(guests);
    await user.clickText(/Needs parking$/);
    await user.clickText(/OK$/);
  },
  stored: (folder) => [textOf(folder, 'signed').trim()].filter(Boolean),
  wanted: ({ visitor, company, guests }) => [`${visitor}|${company}|Goods yard|${guests}|TRUE|`],
});

export const nano = onDesktop({
  program: 'nano',
  name: 'handover',
  window: 'Shift notes',
  packages: ['xterm', 'nano'],
  command: (_, scale) => inXterm('Shift notes', scale, 'nano'),
  values: [
    { first: 'Oven 3 runs hot', second: 'Flour arrives at six' },
    { first: 'Nothing to report', second: 'Call 555 0142 about the van' },
  ],
  async show(user, { first, second }) {
    await user.mistype(first);
    await user.press('Return');
    await user.type(second);
    await user.press('ctrl+o');
    await user.type('handover.txt');
    await user.press('Return');
  },
  stored: (folder) => [textOf(folder, 'handover.txt')].filter(Boolean),
  wanted: ({ first, second }) => [`${first}\n${second}\n`],
});
