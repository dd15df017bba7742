import { withoutClocks } from '../../values/clocks.ts';
import { digitsOf } from '../../values/text.ts';

const CLOCK = /(?<![\d:])(\d{1,2}) ?: ?(\d{2})(?: ?: ?(\d{2}))?(?![\d:])/g;
/** A clock that shows seconds has ticked by now. */
const TICK_MS = 1500;
const MINUTES_ON_A_DIAL = 12 * 60;

interface Times {
  /** From the first message to the second. */
  readonly apartMs: number;
  /** For how long the second has stayed as it is. */
  readonly restedMs: number;
}

const numbersIn = (text: string) => digitsOf(withoutClocks(text));

function clocksIn(text: string) {
  return [...text.matchAll(CLOCK)].map(([, hours, minutes, seconds]) => ({
    minute: Number(hours) * 60 + Number(minutes),
    seconds,
  }));
}

/**
 * Whether two banners with the same words tell of two events, as "Order 17 saved" and "Order 18 saved" do. A clock, a
 * countdown or an age beside an old banner changes by itself, and must not pass for a new time stamp.
 */
export function isAnotherMessage(first: string, second: string, { apartMs, restedMs }: Times): boolean {
  if (numbersIn(first) !== numbersIn(second)) return true;
  if (restedMs < TICK_MS) return false;
  const earlier = clocksIn(first);
  return clocksIn(second).some((now, index) => {
    const then = earlier[index];
    if (!then) return false;
    const apart = Math.abs(now.minute - then.minute) % MINUTES_ON_A_DIAL;
    if (now.seconds !== undefined) return apart > 0 || now.seconds !== then.seconds;
    return Math.min(apart, MINUTES_ON_A_DIAL - apart) > Math.ceil(apartMs / 60_000);
  });
}
