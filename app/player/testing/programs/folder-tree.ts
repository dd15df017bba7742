import { Button } from '../widgets/controls.ts';
import { Tree } from '../widgets/tree.ts';
import { Server } from './server.ts';
import type { Setting, Task } from './task.ts';

const [FIRST, OWNER] = ['Carver Tools', 'Moreau Wines'];

/** Every customer has folders of the same names. Only a demonstration says which one is meant. */
export function removeFolder(setting: Setting): Task {
  const { window, words, random, has } = setting;
  const server = new Server(setting);
  const customers = [FIRST, OWNER];
  if (has('added-look-alike')) customers.splice(random.between(0, 2), 0, random.pick(['Hudson Paper', 'Sutton Farms']));
  const tree = window.add(new Tree({ x: 16, y: 12, width: 250, height: 222 }));
  tree.rows = customers.flatMap((customer) => [[customer], ...words.folders.map((folder) => [customer, folder])]);
  const target = tree.rows.find(([customer, folder]) => customer === OWNER && folder === words.folders[0])!;
  const remove = window.add(
    new Button({ x: 290, y: 12, width: 100, height: 28 }, words.remove, () => {
      if (tree.selected) server.submit(tree.selected.join(' / '), 'F-27');
    }),
  );
  return {
    steps: [],
    stored: server.stored,
    wanted: [target.join(' / ')],
    wasDoable: () => server.confirms,
    async demonstrate(person) {
      const row = tree.boxOf(target);
      await person.click({ window, box: { ...row, x: row.x + 44, width: 40 } });
      await person.click(remove);
    },
  };
}
