import { textWithin } from '../window/appeared.ts';
import { beforePress } from '../entered/before-press.ts';
import type { Call } from '../run/run.ts';
import { seek } from '../search/seek.ts';
import { clickAt } from './pointing.ts';
import type { ActionOf, Pictures } from './pointing.ts';
import { noteCopy } from './shortcuts.ts';
import type { Acted } from './response.ts';

export async function click(call: Call, { target, how, at }: ActionOf<'click'>, { picture }: Pictures): Promise<Acted> {
  const { snapshot, place } = await seek(call, target, { picture });
  const along = (start: number, length: number, percent: number) => start + Math.round(((length - 1) * percent) / 100);
  const { x, y, width, height } = place.box;
  const point = at ? { x: along(x, width, at.x), y: along(y, height, at.y) } : place.point;
  const noun = 'noun' in target ? target.noun : undefined;
  const { entered } = call.session;
  if (noun === 'field' || how === 'right') entered.blur();
  else await beforePress(call, snapshot, point, noun === 'tab');
  const press = () => clickAt(call, snapshot, point, how, { ...place, isField: noun === 'field' });
  await (target.kind === 'label' && /^(copy|cut)$/i.test(target.label) ? noteCopy(call, snapshot, press) : press());
  const row = place.anchor ?? place.box;
  const text = textWithin(snapshot.scene, row);
  if (!noun && how === 'single' && !call.gate.isCommit && text !== '')
    await entered.note(call, { name: 'the row', value: { kind: 'row', text }, snapshot, place: { box: row } });
  return { before: snapshot, control: place.box };
}
