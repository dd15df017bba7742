import { createHash } from 'node:crypto';

/** Seeded choices. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string | number) {}

  /** Choices of its own, which do not shift when this one is asked more or less often. */
  fork(name: string): Random {
    return new Random(`${this.seed}/${name}`);
  }

  /** Both ends included. */
  between(least: number, most: number): number {
    const number = createHash('sha1').update(`${this.seed}#${this.drawn++}`).digest().readUInt32BE();
    return least + (number % (most - least + 1));
  }

  chance(share: number): boolean {
    return this.between(0, 999) < share * 1000;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)]!;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const rest = [...items];
    return items.flatMap(() => rest.splice(this.between(0, rest.length - 1), 1));
  }
}
