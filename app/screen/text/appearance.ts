import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { colourfulness, inkIn, levelAround } from '../../sight/pixels/luma.ts';
import type { Ink } from '../../sight/pixels/luma.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Scene } from '../../sight/scene.ts';
import { isInTerminal } from '../terminal.ts';
import { phrasesOf, unitOf } from './phrases.ts';
import type { Phrase } from './phrases.ts';

/** The ink of this window's ordinary text. */
const usualInk = oncePer((scene: Scene): Ink | undefined => {
  const { luma } = pageOf(scene);
  const inks = phrasesOf(scene)
    .filter(({ text }) => /[\p{L}\d]{2}/u.test(text))
    .slice(0, 120)
    .map(({ box }) => inkIn(luma, box))
    .sort((a, b) => a.contrast - b.contrast);
  return inks[Math.floor(inks.length * 0.75)];
});

/** A text's contrast against the window's usual. Coloured text, text on colour and the usual ink are never called faint. */
export function strengthOf(scene: Scene, text: FrameBox): number {
  if (isInTerminal(scene, text)) return 1;
  const usual = usualInk(scene);
  const { contrast, level } = inkIn(pageOf(scene).luma, text);
  if (!usual?.contrast || contrast >= 150 || colourfulness(scene.bitmap, text) > 28) return 1;
  return contrast >= 90 && Math.abs(level - usual.level) <= 20 ? 1 : contrast / usual.contrast;
}

/** Grey text is common where nothing is disabled, so outside a button it has to be fainter. */
export const isGreyedOut = (scene: Scene, text: FrameBox, inButton: boolean): boolean =>
  strengthOf(scene, text) < (inButton ? 0.57 : 0.45);

export const isPlaceholder = (scene: Scene, text: FrameBox): boolean => strengthOf(scene, text) < 0.64;

/** Faint enough to be a label inside a field, though too dark to rule out a value. */
export const isHint = (scene: Scene, text: FrameBox): boolean => strengthOf(scene, text) < 0.75;

const strongestInk = oncePer((scene: Scene): number => {
  const words = phrasesOf(scene).filter(({ text }) => /\p{L}{3}/u.test(text));
  return Math.max(0, ...words.slice(0, 120).map(({ box }) => inkIn(pageOf(scene).luma, box).contrast));
});

/** Grey beside the window's strongest text, however well it reads. */
export const isMuted = (scene: Scene, text: FrameBox): boolean =>
  colourfulness(scene.bitmap, text) <= 28 && inkIn(pageOf(scene).luma, text).contrast < 0.75 * strongestInk(scene);

export function isHeading(scene: Scene, { text, box }: Pick<Phrase, 'text' | 'box'>): boolean {
  if (isInTerminal(scene, box)) return false;
  // Tails below the line, and accents over capitals, each make a text a fifth higher.
  const extras = [/[gjpqy(),]/, /\p{Lu}\p{M}/u].filter((extra) => extra.test(text.normalize('NFD'))).length;
  return box.height > unitOf(scene) * 1.22 ** extras;
}

/** The grey level of what a text stands on. */
export const backgroundOf = (scene: Scene, text: FrameBox, margin?: number): number =>
  levelAround(pageOf(scene).luma, text, margin);

/** In grey levels: how far what is drawn in a box stands out. */
export const contrastOf = (scene: Scene, box: FrameBox): number => inkIn(pageOf(scene).luma, box).contrast;

/** How far a box's colour is from grey: 0 to 255. */
export const colourOf = (scene: Scene, box: FrameBox): number => colourfulness(scene.bitmap, box);

const LINK_COLOUR = 18;

/** Coloured words on a plain background. */
export const isLink = (scene: Scene, words: FrameBox): boolean =>
  !isInTerminal(scene, words) &&
  colourOf(scene, words) > LINK_COLOUR + colourOf(scene, { ...words, y: words.y - 3, height: 2 });
