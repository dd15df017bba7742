/** A cache that forgets what was used longest ago once its entries weigh too much. */
export class Recent<Value> {
  private readonly entries = new Map<string, { value: Value; weight: number }>();
  private weight = 0;

  constructor(private readonly maxWeight: number) {}

  get(key: string): Value | undefined {
    const entry = this.entries.get(key);
    if (entry && this.entries.delete(key)) this.entries.set(key, entry);
    return entry?.value;
  }

  set(key: string, value: Value, weight: number): void {
    this.forget(key);
    this.entries.set(key, { value, weight });
    this.weight += weight;
    while (this.weight > this.maxWeight) this.forget(this.entries.keys().next().value!);
  }

  private forget(key: string): void {
    this.weight -= this.entries.get(key)?.weight ?? 0;
    this.entries.delete(key);
  }
}
