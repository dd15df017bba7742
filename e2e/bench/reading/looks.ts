import { join } from 'node:path';
import { gridPage, themedPage } from './pages.ts';
import { withChromium } from './pictures.ts';
import type { Picture } from './pictures.ts';
import { records } from './records.ts';
import type { Random } from './records.ts';
import { familiesOf } from './supplies.ts';

const LOOKS = {
  light: 'body{color:#1b1b1b} td{border-color:#ccc}',
  dark: 'body{background:#1e1e1e;color:#e0e0e0} td{border-color:#444}',
  'dark, dim': 'body{background:#2b2b2b;color:#8c8c8c} td{border-color:#555} tr:nth-child(even){background:#353535}',
  'dark, coloured': `body{background:#101010} td{border-color:#444} ${['#2040ff', '#e01010', '#0000ee', '#b030c0']
    .map((colour, at) => `tr:nth-child(4n+${at}){color:${colour}}`)
    .join(' ')}`,
};

/** The same grids in each look, so that only the colours differ. */
export async function themePictures(folder: string, random: Random): Promise<Picture[]> {
  const pictures: Picture[] = [];
  for (const subpixel of [false, true]) {
    await withChromium(subpixel, async (draw) => {
      for (const [at, font] of familiesOf(false).entries()) {
        const [rows, size] = [records(random, 10), 11 + ((at + Number(subpixel)) % 4)];
        for (const [program, style] of Object.entries(LOOKS)) {
          const name = `${program} ${font} ${size}`;
          const file = join(folder, `${name}.png`);
          pictures.push({
            name,
            kind: 'grid',
            program,
            file,
            cells: await draw(file, themedPage(rows, font, size, style), 960, 330),
          });
        }
      }
    });
  }
  return pictures;
}

const WORDS = {
  Russian:
    'Счёт Договор Поставщик Оплачен Жанна Щеглова Дмитрий Королёв Йошкар-Ола Объём Сумма Итого Склад Отгрузка Юрий Фёдоров Эльвира Цена Покупатель Москва Касса Товар Новый Закрыть Сохранить Отмена Адрес Вес Номер Дата',
  Ukrainian:
    'Рахунок Київ Львів Ґалаґан Євген Їжакевич Постачальник Кількість Ціна Зберегти Ірина Олексій Підпис Знижка Одеса',
  'other Cyrillic':
    'Магілёў Заўвага Рахункі България Плащане Търсене Ђорђе Љубица Његош Ћуприја Џеп Ѓорѓи Ќерка Ѕвезда Скопје',
  Greek:
    'Τιμολόγιο Πελάτης Ποσότητα Αθήνα Θεσσαλονίκη Γιώργος Παπαδόπουλος Ελένη Ζαχαρίου Σύνολο Έκπτωση Αποθήκευση Άκυρο Προϊόν Ψυγείο Ξάνθη Διεύθυνση Όνομα Φόρος Βόλος Κωδικός Τιμή Ημερομηνία Νέο Χρέωση',
};
/** The unseen families that have both scripts, and one that has only Cyrillic. */
const FAMILIES = ['Lato', 'Clear Sans', 'JetBrains Mono', 'PT Sans'];

export async function scriptPictures(folder: string, random: Random): Promise<Picture[]> {
  const { pick, some } = random;
  const pictures: Picture[] = [];
  for (const subpixel of [false, true]) {
    await withChromium(subpixel, async (draw) => {
      for (const [program, list] of Object.entries(WORDS)) {
        const greek = program === 'Greek';
        const word = () => pick(list.split(' '));
        const capitals = () => word().toLocaleUpperCase(greek ? 'el' : 'ru');
        const code = () => `${capitals().slice(0, 2)}-${some('0123456789', 4)}`;
        const row = () => [word(), `${word()} ${word()}`, capitals(), `${word()} ${word().toLowerCase()}`, code()];
        for (const [at, font] of FAMILIES.slice(0, greek ? 3 : 4).entries()) {
          const turn = pictures.length + at;
          const size = 12 + ((at + Number(subpixel)) % 3);
          const name = `${program} ${font} ${size}`;
          const file = join(folder, `${name}.png`);
          const cells = await draw(file, gridPage(Array.from({ length: 10 }, row), font, size, turn, []), 1000, 360);
          pictures.push({ name, kind: 'grid', program, file, cells });
        }
      }
    });
  }
  return pictures;
}
