export { foldLookAlikes } from '../../values/text.ts';
