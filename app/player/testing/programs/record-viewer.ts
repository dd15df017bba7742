import { Button, Label } from '../widgets/controls.ts';
import { addField } from './entry-form.ts';
import { Server } from './server.ts';
import type { Setting, Task } from './task.ts';
import { OTHER_NAMES, referenceOf } from './wordings.ts';

const buttonAt = (x: number) => ({ x, y: 150, width: 100, height: 28 });

/** Steps to the next record and approves it. The old one stays on the screen, and can be approved, while that loads. */
export function approveNext(setting: Setting): Task {
  const { desktop, window, words, random, has, isDemonstration } = setting;
  const server = new Server(setting);
  const [reference, name] = [words.reference, words.name].map((label, row) => {
    window.add(new Label({ x: 16, y: 20 + row * 34, width: 100, height: 24 }, label));
    return window.add(new Label({ x: 124, y: 20 + row * 34, width: 200, height: 24 }));
  }) as [Label, Label];
  const progress = window.add(new Label({ x: 16, y: 104, width: 300, height: 24 }));
  const first = isDemonstration ? 12 : random.between(0, 5);
  let current = first;
  const show = (index: number) => {
    current = index;
    [reference.text, name.text, progress.text] = [referenceOf(index), OTHER_NAMES[index]!, ''];
  };
  show(first);
  const loadMs = has('slow-loading') ? random.between(300, 7000) : isDemonstration ? 1200 : 0;
  const next = window.add(
    new Button(buttonAt(16), words.next, () => {
      progress.show(words.loading);
      desktop.after(loadMs, () => show(current + 1));
    }),
  );
  const approve = window.add(
    new Button(buttonAt(132), words.approve, () => server.submit(reference.text, reference.text)),
  );
  return {
    steps: [`Press the "${words.next}" button`, server.commitStep(`Press the "${words.approve}" button`)],
    stored: server.stored,
    wanted: [referenceOf(first + 1)],
    wasDoable: () => server.confirms,
    async demonstrate(person) {
      await person.click(next);
      await person.wait(loadMs);
      await person.click(approve);
    },
  };
}

/** Copies a field into another and saves, for two records. */
export function copyAndPaste(setting: Setting): Task {
  const { desktop, window, words, random, has } = setting;
  const server = new Server(setting);
  const [source, copy] = [addField(setting, 0, words.order), addField(setting, 1, words.reference)];
  const orders = [referenceOf(random.between(0, 2)), referenceOf(random.between(1, 3)), referenceOf(4)];
  if (has('nothing-to-copy')) orders[random.between(0, 1)] = '';
  desktop.clipboard = random.pick(['', 'KD-2956']);
  let current = 0;
  source.text = orders[0]!;
  window.add(
    new Button(buttonAt(16), words.save, () => server.submit(`${current} | ${copy.text}`, `A${current + 17}`)),
  );
  window.add(
    new Button(buttonAt(132), words.next, () => {
      [source.text, copy.text] = [orders[++current] ?? '', ''];
      server.message.show('');
    }),
  );
  const steps = [
    `Click the "${words.order}" field`,
    ...random.pick([['Press Ctrl+A'], ['Press Home', 'Press Shift+End']]),
    'Press Ctrl+C',
    `Click the "${words.reference}" field`,
    'Press Ctrl+V',
    server.commitStep(`Press the "${words.save}" button`),
    { do: `Press the "${words.next}" button`, commit: false },
  ];
  return {
    steps: [{ foreach: { values: ['first', 'second'], steps } }],
    stored: server.stored,
    wanted: orders.slice(0, 2).map((order, index) => `${index} | ${order}`),
    wasDoable: () => server.confirms && !has('nothing-to-copy'),
  };
}
