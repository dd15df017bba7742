import { AsyncLocalStorage } from 'node:async_hooks';
import type { Flow } from '../../flow/model.ts';
import { overrideRegion, readsAlike, regionOf, userRegion } from '../../values/region.ts';
import type { Region } from '../../values/region.ts';

const current = new AsyncLocalStorage<Region>();
overrideRegion(() => current.getStore());

/** Within `work`, whatever can be read two ways is read as the flow's locale has it: in checks and calendars too. */
export function inRegionOf<T>({ locale }: Flow, work: () => Promise<T>): Promise<T> {
  const own = locale === undefined ? undefined : regionOf(locale);
  return own && !readsAlike(own, userRegion()) ? current.run(own, work) : work();
}
