import { cutOffLike, fitAt, textInTree } from '../screen/text/cut-off.ts';
import type { Phrase } from '../screen/text/phrases.ts';
import type { View } from '../screen/view.ts';
import { sameValue } from '../values/compare.ts';
import { endsInEllipsis, exactly } from '../values/reading.ts';
import { findText } from './find-text.ts';
import type { Match } from './match-text.ts';
import type { Limit, Search } from './search.ts';

/** Cut-off texts that may be this one, and that the tree does not show to be another. */
export function mayBeCutFrom(view: View, wanted: string): Phrase[] {
  return cutOffLike(view.scene, wanted).filter((phrase) => {
    const whole = textInTree(view, phrase);
    return whole === undefined || sameValue(wanted, exactly(whole));
  });
}

/** Where a row's identifier stands. One that is cut off counts only where the tree has all of it. */
export async function findAnchor(search: Search, wanted: string, limit: Limit): Promise<Match[]> {
  const { view } = search;
  const drawn = await findText(search, wanted, limit);
  if (endsInEllipsis(wanted)) return drawn;
  const whole = search.keep(drawn, ({ box }) =>
    fitAt(view.scene, box) === 'cut' ? 'It is cut off, so it may be a longer one.' : undefined,
  );
  const inTree = view.tree ? mayBeCutFrom(view, wanted).filter((phrase) => textInTree(view, phrase)) : [];
  const exact = { extent: 'whole', likelihood: 1, misread: 0, otherCase: false, degraded: false } as const;
  return [...whole, ...inTree.map((phrase) => ({ ...exact, box: phrase.box, text: wanted, phrase }))];
}
