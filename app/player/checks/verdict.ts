import type { Sighting } from '../../locate/text/page-text.ts';
import type { Located } from '../../locate/place.ts';

export interface Verdict {
  readonly holds: boolean;
  /** What was seen, as a sentence. */
  readonly seen: string;
  /** The text that the verdict rests on. */
  readonly evidence: readonly Sighting[];
  /** The pixels cannot say, so `holds` is false only because it is unknown. */
  readonly undecided?: boolean;
  readonly located?: Located;
}
