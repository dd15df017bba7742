import { contains, grow, intersection } from '../desktop/geometry.ts';
import { areLevel, holdsCentre, inReadingOrder } from '../desktop/spans.ts';
import type { Noun, Scope, Target } from '../flow/sentence-model.ts';
import { printWithin } from '../flow/sentences/print.ts';
import { togglesIn } from '../screen/inputs/toggles.ts';
import { layerOf } from '../screen/layers.ts';
import { isInRow, phrasesOfRow } from '../screen/tables/rows.ts';
import { isHint } from '../screen/text/appearance.ts';
import { isWorded, phrasesWithin } from '../screen/text/phrases.ts';
import { bare } from '../screen/text/wording.ts';
import { windowOf } from '../screen/view.ts';
import type { View } from '../screen/view.ts';
import { captioned, isInProse, isStartButton, likeliestCaptions, startButtons } from './text/captions.ts';
import { cellsOf } from './scopes/cells.ts';
import { findLabel, findText } from './text/find-text.ts';
import { fieldLines, fieldsLabelled, togglesLabelled } from './controls/inputs.ts';
import type { HeldRow, Located, Place, Query, Refusal } from './place.ts';
import { holdersOf, onlyHolder } from './scopes/scopes.ts';
import { isRefusal, Search, spotAt } from './search.ts';
import type { Limit, Spot } from './search.ts';
import { sectionOf } from './scopes/sections.ts';
import { nodesNamed, nodesWithId } from './tree/tree-spots.ts';
import { valuesLabelled } from './controls/values.ts';

type Labelled = Extract<Target, { kind: 'label' }>;
type Purpose = Query['purpose'];

const wantsField = (noun?: Noun): boolean => noun === 'field' || noun === 'dropdown';

/** To read a label is to read its field or checkbox, or else the text that goes with it. */
async function valuesOf(search: Search, label: string, limit: Limit): Promise<Spot[]> {
  const matches = await findText(search, label);
  const whole = matches.filter(
    ({ extent, text }) => extent === 'whole' || extent === 'qualified' || text.startsWith(`${label}:`),
  );
  const best = whole.length > 0 ? whole : matches;
  const { scene } = search.view;
  // A card with a small label over a figure looks like a field with a floating label, and the figure is what is wanted.
  const own = fieldsLabelled(search, best, limit).filter(({ box, label: words }) =>
    words && holdsCentre(box, words)
      ? best.length === 1 && isHint(scene, words) && phrasesWithin(scene, box).filter(isWorded).length === 1
      : words !== undefined,
  );
  return own.length > 0 ? own : valuesLabelled(search, best, limit);
}

async function fromPixels(search: Search, { label, noun }: Labelled, purpose: Purpose, limit: Limit): Promise<Spot[]> {
  if (isStartButton(label)) return startButtons(search);
  if (noun === 'checkbox') return togglesLabelled(search, await findLabel(search, label, 'caption'), limit);
  if (purpose === 'read' && !noun) return valuesOf(search, label, limit);
  if (!wantsField(noun)) {
    return search.keep(await captioned(search, label, limit, noun), (spot) =>
      purpose === 'act' && !noun && isInProse(search.view.scene, spot, label)
        ? 'It is one word of a sentence, and not drawn as a link.'
        : undefined,
    );
  }
  const lines = await fieldLines(search, label, limit);
  if (lines.length > 0) return lines;
  const matches = await findLabel(search, label, 'field');
  const fields = fieldsLabelled(search, matches, limit, noun);
  if (fields.length > 0 || purpose === 'act') return fields;
  return valuesLabelled(search, matches, limit).filter((spot) => spot.label);
}

/** The tree's controls where it names any, unless a menu or dialog in front of them shows the same words. */
async function labelled(search: Search, target: Labelled, purpose: Purpose, limit: Limit): Promise<Spot[]> {
  const { view } = search;
  const { label, noun } = target;
  const named = view.tree ? nodesNamed(search, label, limit, noun ?? (purpose === 'read' ? 'field' : undefined)) : [];
  const front = Math.min(...named.map(({ box }) => layerOf(view, box)));
  if (named.length > 0 && front === 0) return named;
  const drawn = await fromPixels(search, target, purpose, limit);
  if (named.length > 0) return [...named, ...drawn.filter(({ box }) => layerOf(view, box) < front)];
  if (drawn.length > 0 || !view.tree || (noun && noun !== 'icon')) return drawn;
  return [
    ...(purpose === 'read' ? nodesNamed(search, label, limit) : []),
    ...nodesNamed(search, label, limit, undefined, true),
  ];
}

/** What a sentence can mean, before any ordinal counts them. */
async function meanings(search: Search, target: Labelled, purpose: Purpose, limit: Limit): Promise<Spot[]> {
  const { view } = search;
  const { label, noun, ordinal } = target;
  const spots = await labelled(search, target, purpose, limit);
  const front = Math.min(...spots.map(({ box }) => layerOf(view, box)));
  const shown = search.prefer(
    spots,
    ({ box }) => layerOf(view, box) === front,
    'A menu or a dialog in front shows it too.',
  );
  const byCaption = shown.every((spot) => !spot.node && !spot.label) && (noun !== undefined || ordinal === undefined);
  return inReadingOrder(byCaption ? likeliestCaptions(search, shown, bare(label), noun) : shown);
}

function describe(target: Target): string {
  const scope = 'within' in target && target.within ? ` ${printWithin(target.within)}` : '';
  if (target.kind === 'cell') return `"${target.column}" column${scope}`;
  const name = target.kind === 'label' ? `"${target.label}"` : target.kind === 'id' ? `"id:${target.id}"` : 'pictured';
  return `${name}${'noun' in target && target.noun ? ` ${target.noun}` : ''}${scope}`;
}

function choose(search: Search, target: Target, spots: readonly Spot[]): Located {
  const name = describe(target);
  if (spots.length === 0) return search.refuse('missing', `There is no ${name} on the screen.`);
  const ordinal = target.kind === 'label' ? target.ordinal : undefined;
  if (ordinal !== undefined) {
    for (const [index, spot] of spots.entries()) {
      if (index !== ordinal - 1) search.lose(spot, `It is number ${index + 1} in reading order, not ${ordinal}.`);
    }
    const spot = spots[ordinal - 1];
    return spot
      ? search.found(spot)
      : search.refuse(
          'missing',
          `The step asks for number ${ordinal} of ${name}, and the screen shows only ${spots.length}.`,
        );
  }
  const spelled = (spot: Spot): boolean => target.kind === 'label' && bare(spot.text) === bare(target.label);
  const differsInCase = ({ text }: Spot): boolean =>
    target.kind === 'label' && bare(text) === bare(target.label).toUpperCase();
  const cased = spots.some(spelled)
    ? search.prefer(
        spots,
        (spot) => spelled(spot) || !differsInCase(spot),
        'It is written in capitals, and another is not.',
      )
    : spots;
  const [only, ...rivals] = search.prefer(cased, ({ disabled }) => !disabled, 'It is greyed out, and another is not.');
  if (only && rivals.length === 0) return search.found(only);
  for (const spot of cased) search.lose(spot, `It is one of ${rivals.length + 1} that match equally well.`);
  return search.refuse(
    'ambiguous',
    `${rivals.length + 1} places match ${name}. Say which, by its row or by the heading above it.`,
  );
}

const limitTo =
  ({ region }: Query): Limit =>
  (box) =>
    region && !holdsCentre(region, box) ? 'It is outside the part of the window that was searched.' : undefined;

/** Everything that a target means inside one row or item. */
function finderFor(
  search: Search,
  query: Query,
  scope: Scope,
): (holder: Pick<HeldRow, 'box' | 'anchor'>) => Promise<Spot[]> {
  const { target, purpose } = query;
  const { view } = search;
  return async (holder) => {
    const layer = layerOf(view, holder.anchor.box);
    const inHolder: Limit = (box) =>
      isInRow(holder.box, box) && layerOf(view, box) === layer
        ? limitTo(query)(box)
        : `It is not ${printWithin(scope)}.`;
    const under = async (heading: string): Promise<Spot[]> =>
      search.keep(cellsOf(search, await findLabel(search, heading, 'field'), holder.box), ({ box }) =>
        layerOf(view, box) === layer ? undefined : 'A menu or a dialog is drawn over it.',
      );
    if (target.kind === 'cell') return under(target.column);
    if (target.kind !== 'label')
      return togglesIn(view.scene)
        .filter((box) => !inHolder(box))
        .map((box) => spotAt(box, '', { source: 'shape' }));
    const spots = await meanings(search, target, purpose, inHolder);
    // In a table, a field's label is its column's heading.
    return spots.length === 0 &&
      (wantsField(target.noun) || target.noun === 'checkbox' || (purpose === 'read' && !target.noun))
      ? under(target.label)
      : spots;
  };
}

/** Everything that a target means under a heading or a parent. */
async function inSection(search: Search, query: Query, scope: Scope): Promise<Spot[] | Refusal> {
  const { target, purpose } = query;
  const section = await sectionOf(search, scope.containing);
  if (isRefusal(section)) return section;
  const limit: Limit = (box) => (section.holds(box) ? limitTo(query)(box) : `It is not ${printWithin(scope)}.`);
  const spots = target.kind === 'label' ? await meanings(search, target, purpose, limit) : [];
  return spots.map((spot) => ({ ...spot, anchor: section.heading, degraded: spot.degraded || section.degraded }));
}

async function spotsOf(search: Search, query: Query): Promise<Spot[] | Refusal> {
  const { target, purpose } = query;
  const { view } = search;
  const limit = limitTo(query);
  if (target.kind === 'guessed') {
    const window = windowOf(view);
    const point = { x: window.x + target.x, y: window.y + target.y };
    if (!contains(window, point))
      return search.refuse('missing', `The guessed point ${target.x},${target.y} is outside the window.`);
    return [spotAt(grow({ ...point, width: 1, height: 1 }, 4), '', { point, source: 'vision', degraded: true })];
  }
  if (target.kind === 'id') {
    if (!view.tree)
      return search.refuse(
        'missing',
        `"id:${target.id}" cannot be found, because this program does not tell Reprise the ids of its controls.`,
      );
    return nodesWithId(search, target.id, limit, target.noun);
  }
  if (target.kind === 'pictured' && !(target.noun === 'checkbox' && target.within)) {
    return search.refuse('missing', `The ${target.noun} has no words, and the step has no picture to find it by.`);
  }
  const settled = (spots: readonly Spot[]): Spot[] =>
    search.keep(spots, ({ partial }) =>
      partial && query.picture ? 'The label is only a part of this text, and was all of it when recorded.' : undefined,
    );
  if (!target.within) return target.kind === 'label' ? settled(await meanings(search, target, purpose, limit)) : [];
  if (target.within.kind === 'section') {
    const spots = await inSection(search, query, target.within);
    return isRefusal(spots) ? spots : settled(spots);
  }
  if (query.row) {
    const { box, texts } = query.row;
    const isSame =
      phrasesOfRow(view.scene, box)
        .map(({ text }) => text)
        .join() === texts.join();
    return isSame ? settled(await finderFor(search, query, target.within)(query.row)) : [];
  }
  const chosen = await onlyHolder(search, target.within, limit, finderFor(search, query, target.within));
  if (isRefusal(chosen)) return chosen;
  search.note(`The ${target.within.kind} reads "${chosen.holder.text}".`);
  return settled(chosen.found).map((spot) => ({
    ...spot,
    anchor: chosen.holder.anchor.box,
    degraded: spot.degraded || chosen.holder.degraded,
  }));
}

/** The one place that a target means, by its words and the tree, or a refusal with the evidence. */
export async function locate(query: Query, view: View): Promise<Located> {
  const search = new Search(view, query.quick);
  const spots = await spotsOf(search, query);
  const located = isRefusal(spots) ? spots : choose(search, query.target, spots);
  if (located.status !== 'found') return located;
  const isScoped = 'within' in query.target && query.target.within !== undefined;
  const words = located.label ?? located.box;
  const twin = search.doubts.find(
    ({ box }) =>
      !intersection(box, words) &&
      !(isScoped && (areLevel(box, located.box) || intersection(box, located.anchor ?? words))),
  );
  if (!twin || (located.node && !isScoped)) return located;
  return search.refuse(
    'ambiguous',
    `Another text, which looks like "${twin.text}", is hard to read and may be a second match.`,
  );
}

/** Every place that a target's words fit, in reading order, whatever its ordinal. */
export async function locateAll(query: Query, view: View): Promise<Place[]> {
  const { target, purpose } = query;
  const search = new Search(view, query.quick);
  const all = async (): Promise<Spot[] | Refusal> => {
    if ('within' in target && target.within) {
      if (target.within.kind === 'section') return inSection(search, query, target.within);
      const holders = await holdersOf(search, target.within, limitTo(query));
      if (isRefusal(holders)) return holders;
      const best = holders.filter(({ rank }) => rank === holders[0]?.rank);
      return (await Promise.all(best.map(finderFor(search, query, target.within)))).flat();
    }
    if (target.kind !== 'label') return spotsOf(search, query);
    // To count a label is to count its words, not its values.
    return target.noun
      ? meanings(search, target, purpose, limitTo(query))
      : captioned(search, target.label, limitTo(query));
  };
  const spots = await all();
  return isRefusal(spots) ? [] : inReadingOrder(spots).map((spot) => search.found(spot));
}
