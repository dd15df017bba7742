import { expect, test } from 'vitest';
import { holdsCentre } from '../desktop/spans.ts';
import { Sketch } from '../locate/testing/sketch.ts';
import { calendarsIn, monthCount } from './calendar.ts';

/** With the days of the months before and after it, which repeat its numbers. */
async function drawn(year, month, heading, unread = []) {
  const sketch = new Sketch();
  sketch.text(heading, 160, 40);
  ['lun', 'mar', 'mer', 'jeu', 'ven', 'sam', 'dim'].forEach((name, at) => sketch.text(name, 100 + 36 * at, 72));
  const lead = (new Date(year, month - 1, 1).getDay() + 6) % 7;
  const boxes = new Map();
  for (let at = 0; at < 42; at++) {
    const day = new Date(year, month - 1, at - lead + 1);
    const [x, y] = [(day.getDate() < 10 ? 104 : 100) + 36 * (at % 7), 100 + 28 * Math.floor(at / 7)];
    const box = unread.includes(day.getDate())
      ? { x, y, width: 6, height: 10 }
      : sketch.text(String(day.getDate()), x, y);
    if (day.getMonth() === month - 1) boxes.set(day.getDate(), box);
  }
  return { boxes, calendars: calendarsIn((await sketch.view()).scene) };
}

test.each([1, 2, 3, 5, 8, 12])('each day of month %i is found in its own month', async (month) => {
  const name = new Date(2027, month - 1).toLocaleString('fr', { month: 'long' });
  const { boxes, calendars } = await drawn(2027, month, `${name} 2027`, [1, 7]);
  expect(calendars.map((calendar) => calendar.month)).toEqual([monthCount(2027, month)]);
  expect([...boxes].filter(([day, box]) => !holdsCentre(calendars[0].dayAt(day), box))).toEqual([]);
});

test.each(['2027-04', '04/2027'])('%s is a month too', async (heading) => {
  expect((await drawn(2027, 4, heading)).calendars).toMatchObject([{ month: monthCount(2027, 4) }]);
});

test('a calendar whose heading names no month has none', async () => {
  expect((await drawn(2027, 4, 'Planning')).calendars).toMatchObject([{ arrows: [] }]);
});

test('a table of numbers that count on is no calendar', async () => {
  const sketch = new Sketch();
  sketch.table(Array.from({ length: 6 }, (_, row) => [1, 2, 3, 4, 5].map((column) => String(5 * row + column))));
  expect(calendarsIn((await sketch.view()).scene)).toEqual([]);
});
