import { cutOffLike, fitAt, textInTree } from '../../screen/text/cut-off.ts';
import { phrasesOf } from '../../screen/text/phrases.ts';
import type { Phrase } from '../../screen/text/phrases.ts';
import type { View } from '../../screen/view.ts';
import { sameValue } from '../../values/compare.ts';
import { isDate, sameDate } from '../../values/date.ts';
import { endsInEllipsis, exactly } from '../../values/reading.ts';
import { findText } from '../text/find-text.ts';
import type { Match } from '../text/match-text.ts';
import type { Limit, Search } from '../search.ts';

/** Cut-off texts that may be this one, and that the tree does not show to be another. */
export function mayBeCutFrom(view: View, wanted: string): Phrase[] {
  return cutOffLike(view.scene, wanted).filter((phrase) => {
    const whole = textInTree(view, phrase);
    return whole === undefined || sameValue(wanted, exactly(whole));
  });
}

export const exactMatch = (phrase: Phrase, text: string): Match => ({
  extent: 'whole',
  likelihood: 1,
  misread: 0,
  otherCase: false,
  degraded: false,
  box: phrase.box,
  text,
  phrase,
});

/** Where a row's identifier stands. One that is cut off counts only where the tree has all of it. */
export async function findAnchor(search: Search, wanted: string, limit: Limit): Promise<Match[]> {
  const { view } = search;
  const drawn = await findText(search, wanted, limit);
  if (endsInEllipsis(wanted)) return drawn;
  const whole = search.keep(drawn, ({ box }) =>
    fitAt(view.scene, box) === 'cut' ? 'It is cut off, so it may be a longer one.' : undefined,
  );
  const inTree = view.tree ? mayBeCutFrom(view, wanted).filter((phrase) => textInTree(view, phrase)) : [];
  // A table may write a date another way than the step does.
  const dates =
    isDate(wanted) && whole.length === 0
      ? phrasesOf(view.scene).filter(({ text, sure }) => sure && sameDate(wanted, text))
      : [];
  return [...whole, ...[...inTree, ...dates].map((phrase) => exactMatch(phrase, wanted))];
}
