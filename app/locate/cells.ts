import type { FrameBox } from '../desktop/geometry.ts';
import { areLevel, least } from '../desktop/spans.ts';
import { cellElement } from '../screen/tables/cell.ts';
import { headingFit, headsRow } from '../screen/tables/columns.ts';
import { bestMatches, scoreOf } from './find-text.ts';
import type { Match } from './match-text.ts';
import { spotAt } from './search.ts';
import type { Search, Spot } from './search.ts';

/** The cells of one row that stand under a heading. */
export function cellsOf(search: Search, headers: readonly Match[], row: FrameBox): Spot[] {
  const { scene } = search.view;
  const over = search.keep(headers, ({ phrase }) =>
    headsRow(scene, phrase.box, row) ? undefined : "It is not a heading of this row's table.",
  );
  const named = bestMatches(search, over);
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
