import type { Mutation } from './mutate.ts';

export interface Rule {
  readonly name: string;
  /** The scenarios that should go wrong without it. */
  readonly scenarios: RegExp;
  /** What switches it off. */
  readonly mutations: readonly Mutation[];
}

const replace = (file: string, name: string, body: string): Mutation => ({ file: `app/${file}`, name, body });

export const RULES: readonly Rule[] = [
  {
    name: 'Same value: separators and signs count',
    scenarios: /^enter\/(separator-ignored|changed-when-left)/,
    mutations: [
      replace(
        'values/compare.ts',
        'sameValue',
        String.raw`return glyphKey(wanted).replace(/\W/g, '') === glyphKey(shown.text).replace(/\W/g, '');`,
      ),
    ],
  },
  {
    name: 'Same value: an option and a label match whole',
    scenarios: /only-longer/,
    mutations: [
      replace(
        'locate/options.ts',
        'findOption',
        "return locate({ target: { kind: 'label', label: option }, purpose: 'act', region: list }, view);",
      ),
      replace('locate/options.ts', 'showsOption', 'return shown.text.includes(option);'),
      replace('player/seek.ts', 'isTooPartial', 'return false;'),
    ],
  },
  {
    name: 'Same value: what is cut off is unknown',
    scenarios: /cut-off-cell/,
    mutations: [replace('locate/cut-off.ts', 'fitOf', "return 'whole';")],
  },
  {
    name: 'At the press: values are read again',
    scenarios: /-when-left|-at-the-press/,
    mutations: [replace('player/entered/entered.ts', 'note', '')],
  },
  {
    name: 'At the press: the row is compared',
    scenarios: /refresh/,
    mutations: [
      replace('player/press-evidence.ts', 'beforePress', 'return false;'),
      replace('player/press-evidence.ts', 'afterRelease', ''),
    ],
  },
  {
    name: 'At the press: an empty copy pastes nothing',
    scenarios: /nothing-to-copy/,
    mutations: [replace('player/actions/shortcuts.ts', 'noteCopy', 'await copy();')],
  },
  {
    name: 'Messages: judged whole',
    scenarios: /refusal-(with|that)/,
    mutations: [replace('player/commit/answer.ts', 'objectionIn', '')],
  },
  {
    name: 'Messages: a commit with no check is watched',
    scenarios: /no-check\+/,
    mutations: [replace('player/commit/unchecked.ts', 'watch', '')],
  },
  {
    name: 'Messages: a late answer confirms no other row',
    scenarios: /^batch\/late-answer/,
    mutations: [
      replace('player/commit/late-answer.ts', 'LATE_ANSWER_MS', '0'),
      replace('batch/late-answers.ts', 'answersDiffer', 'return true;'),
    ],
  },
  {
    name: 'Ready means what the person waited for',
    scenarios: /slow-loading/,
    mutations: [replace('player/busy.ts', 'awaitReady', ''), replace('player/busy.ts', 'refuseBusy', '')],
  },
  {
    name: 'Out of view is unknown',
    scenarios: /twin-out-of-view|(count|absence)\/out-of-view/,
    mutations: [replace('player/lists/whole-view.ts', 'openAreas', 'return [];')],
  },
  {
    name: 'A place is not a name',
    scenarios: /added-look-alike/,
    mutations: [
      replace('locate/naming.ts', 'sectionsAround', 'return [];'),
      replace('locate/pictures/ordinal.ts', 'confirmOrdinal', 'return place;'),
    ],
  },
  {
    name: 'A continued run is the same run',
    scenarios: /^continue/,
    mutations: [replace('library/continued.ts', 'continuing', 'return { earlier: { ...earlier, lost: [] } };')],
  },
];
