/** The recogniser's classes that are not text, as resources/recogniser/recipe/alphabet.py defines them. */
export const ICON = '\ue000';
/** A caret or an upright border. */
export const BAR = '\ue001';
/** Wider than a space: two texts. */
export const GAP = '\ue002';
/** A letter of a script that the alphabet lacks. */
export const FOREIGN = '\ue003';

/** I and l in a font that draws both as a plain stem. */
export const BARE_STEMS: Readonly<Record<string, string>> = { '\ue004': 'I', '\ue005': 'l' };

/** What a foreign letter reads as when no engine knows it. */
export const UNKNOWN = '\ufffd';
