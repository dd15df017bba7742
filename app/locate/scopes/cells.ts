import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, holdsCentre, least } from '../../desktop/spans.ts';
import { cellElement } from '../../screen/tables/cell.ts';
import { headingFit, headingsBeside, headsRow } from '../../screen/tables/columns.ts';
import { stemOf } from '../../screen/text/cut-off.ts';
import { endsInEllipsis } from '../../values/reading.ts';
import { looseKey } from '../../values/text.ts';
import { bestMatches, scoreOf } from '../text/find-text.ts';
import { isPartial } from '../text/match-text.ts';
import type { Match } from '../text/match-text.ts';
import { spotAt } from '../search.ts';
import type { Search, Spot } from '../search.ts';

/** The cells of one row that stand under a heading. */
export function cellsOf(search: Search, headers: readonly Match[], row: FrameBox): Spot[] {
  const { scene } = search.view;
  const over = search.keep(headers, ({ phrase }) =>
    headsRow(scene, phrase.box, row) ? undefined : "It is not a heading of this row's table.",
  );
  // "C…" may be the column that is meant, rather than "CPU Time".
  const cutRival = ({ phrase, box }: Match) => {
    const label = looseKey(
      phrase.words
        .filter((word) => holdsCentre(box, word.box))
        .map(({ text }) => text)
        .join(' '),
    );
    return headingsBeside(scene, phrase.box, row).find(
      ({ text }) => endsInEllipsis(text) && label.startsWith(stemOf(text)),
    );
  };
  const named = search.keep(bestMatches(search, over), (match) => {
    const rival = isPartial(match) ? cutRival(match) : undefined;
    return rival && `The heading "${rival.text}" is cut off, and may be the one that is meant.`;
  });
  const fit = ({ phrase }: Match): number => headingFit(scene, phrase.box, row);
  const bestFit = Math.max(...named.map(fit));
  const nearest = least(
    named.filter((header) => fit(header) >= bestFit - 0.15),
    ({ box }) => -box.y,
  );
  if (!nearest || bestFit <= 0) return [];
  return search
    .prefer(named, ({ box }) => areLevel(box, nearest.box), "Another heading fits this row's table better.")
    .map((header) => {
      const { box, point, value = '' } = cellElement(search.view, header.phrase, row);
      return spotAt(box, value, { point, label: header.box, score: scoreOf(header), degraded: header.degraded });
    });
}
