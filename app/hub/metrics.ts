import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Store } from './store.ts';
import { desktopsOf, openBatches } from './views.ts';

/** For Prometheus. No label holds anything that a user wrote. */
export function metricsOf(store: Store) {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  new Gauge({
    name: 'reprise_hub_rows',
    help: 'Rows of the open batches, by status.',
    labelNames: ['status'],
    registers,
    async collect() {
      const batches = await openBatches(store.database);
      this.reset();
      for (const status of ['pending', 'running', 'uncertain']) this.set({ status }, 0);
      for (const [status, count] of batches.flatMap(({ counts }) => Object.entries(counts)))
        this.inc({ status }, count);
    },
  });
  new Gauge({
    name: 'reprise_hub_desktops',
    help: 'Desktops, by state.',
    labelNames: ['state'],
    registers,
    async collect() {
      const desktops = await desktopsOf(store);
      this.reset();
      for (const { state } of desktops) this.inc({ state });
    },
  });
  const requests = new Histogram({
    name: 'reprise_hub_request_seconds',
    help: 'How long this hub took to answer.',
    labelNames: ['route', 'code'],
    registers,
  });
  return { registry, requests };
}
