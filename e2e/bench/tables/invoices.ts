import { Random } from '../../../app/player/testing/desktop/random.ts';

const FIRST = ['Alder', 'Brook', 'Calder', 'Dunmore', 'Ellis', 'Fenwick', 'Harbour', 'Keswick', 'Oakley', 'Redfern'];
const LAST = ['Dairy', 'Foods', 'Textiles', 'Mills', 'Freight', '& Sons', 'Print'];

/** Every 50th row is there twice, as a statement may list one payment twice. */
export function invoices(count: number, seed = 1): Record<string, string>[] {
  const random = new Random(seed);
  const two = (most: number) => String(random.between(1, most)).padStart(2, '0');
  const rows = [];
  for (let at = 0; at < count; at++)
    rows.push(
      at % 50 === 49
        ? rows[at - 1]
        : {
            Invoice: String(3001 + at * 7).padStart(7, '0'),
            Customer: `${random.pick(FIRST)} ${random.pick(LAST)}`,
            Due: `2027-${two(12)}-${two(28)}`,
            Amount: (random.between(-20_000, 900_000) / 100).toFixed(2),
            Status: random.pick(['Open', 'Paid', 'Overdue']),
          },
    );
  return rows;
}
