import { portableRegion } from '../../native/portable/region.ts';
import type { MachinePort, RegionalFormat } from '../desktop/machine.ts';
import { changedRegion, regionOf, setUserRegion } from '../values/region.ts';

/** Only on Windows does it take a worker. One that cannot start is reported by whatever needs it next. */
const settingsOf = (machine: MachinePort): Promise<RegionalFormat> =>
  process.platform === 'win32' ? machine.region().catch(() => ({})) : portableRegion();

/** Makes the system's regional format the user's. */
export async function adoptSystemRegion(machine: MachinePort): Promise<void> {
  const {
    locale,
    dateLocale = locale,
    dateFormat = regionOf(dateLocale).dateFormat,
    ...marks
  } = await settingsOf(machine);
  setUserRegion(changedRegion(regionOf(locale), { ...marks, dateFormat }));
}
