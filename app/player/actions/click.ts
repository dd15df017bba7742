import { textWithin } from '../appeared.ts';
import type { Call } from '../call.ts';
import { beforePress } from '../entered/before-press.ts';
import { seek } from '../seek.ts';
import { clickAt } from './pointing.ts';
import type { ActionOf, Pictures } from './pointing.ts';
import { noteCopy } from './shortcuts.ts';
import type { Acted } from './response.ts';

export async function click(call: Call, { target, how, at }: ActionOf<'click'>, { picture }: Pictures): Promise<Acted> {
  const { look, place } = await seek(call, target, { picture });
  const along = (start: number, length: number, percent: number) => start + Math.round(((length - 1) * percent) / 100);
  const { x, y, width, height } = place.box;
  const point = at ? { x: along(x, width, at.x), y: along(y, height, at.y) } : place.point;
  const noun = 'noun' in target ? target.noun : undefined;
  const { entered } = call.session;
  if (noun === 'field' || how === 'right') entered.blur();
  else await beforePress(call, look, point, noun === 'tab');
  const press = () => clickAt(call, look, point, how, { ...place, isField: noun === 'field' });
  await (target.kind === 'label' && /^(copy|cut)$/i.test(target.label) ? noteCopy(call, look, press) : press());
  const row = place.anchor ?? place.box;
  const text = textWithin(look.scene, row);
  if (!noun && how === 'single' && !call.gate.isCommit && text !== '')
    await entered.note(call, { name: 'the row', value: { kind: 'row', text }, look, place: { box: row } });
  return { before: look, control: place.box };
}
