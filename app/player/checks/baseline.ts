import { basename, dirname, join } from 'node:path';

/** Where a screenshot check of this flow keeps its picture. */
export const baselineOf = (flowFile: string, name: string): string =>
  join(dirname(flowFile), `${basename(flowFile).replace(/(\.flow)?\.ya?ml$/i, '')}.baselines`, `${basename(name)}.png`);
