/** The same object without its undefined members, so that equal models compare and serialise alike. */
export function defined<const T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
}
