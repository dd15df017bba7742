/** Remembers what was worked out from an object for as long as that object lives. */
export function oncePer<Key extends object, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, { readonly value: Value }>();
  return (key) => {
    const entry = known.get(key) ?? { value: work(key) };
    known.set(key, entry);
    return entry.value;
  };
}

/** An object whose `later` properties are each worked out when first read. */
export function lazy<Known extends object, Later extends object>(
  known: Known,
  later: { readonly [Name in keyof Later]: () => Later[Name] },
): Known & Readonly<Later> {
  for (const [name, work] of Object.entries<() => unknown>(later)) {
    const get = () => {
      const value = work();
      Object.defineProperty(known, name, { value });
      return value;
    };
    Object.defineProperty(known, name, { get, enumerable: true, configurable: true });
  }
  return known as Known & Later;
}
