import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test as base } from '../../support/test.ts';
import type { Machine } from '../probe.ts';
import { NODE, REPRISE, startWine, windowsPath, WISH } from './wine.ts';
import type { Wine } from './wine.ts';
import { converse } from './wire.ts';

export { expect } from '../../support/test.ts';

/** Stands in for the engine that relay.ts runs under Wine. */
async function relayedEngine(wine: Wine, env: Record<string, string>) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const relay = wine.start(NODE, [windowsPath(join(REPRISE, 'dist', 'relay.js')), String(server.address().port)], env);
  const died = relay.ended.then(() => Promise.reject(new Error(`Node did not run under Wine. ${relay.stderr()}`)));
  const [socket] = await Promise.race([once(server, 'connection'), died]);
  server.close();

  const calls = [];
  let listener;
  const send = converse(socket, ({ id, value, failure, event }) => {
    if (event) listener(event);
    else if (failure) calls[id].reject(Object.assign(new Error(failure.message), failure));
    else calls[id].resolve(value);
  });
  const call = (port, method, args = []) =>
    new Promise((resolve, reject) => send({ id: calls.push({ resolve, reject }) - 1, port, method, args }));
  const portOf = (port) =>
    new Proxy(
      {},
      {
        get:
          (_, method) =>
          (...args) =>
            call(port, method, args),
      },
    );
  const hooks = {
    async listen(hear, swallowed) {
      listener = hear;
      await call('hooks', 'listen', [swallowed]);
      return () => call('hooks', 'stop');
    },
  };
  return {
    desktop: new Proxy({}, { get: (_, port) => (port === 'hooks' ? hooks : portOf(port)) }),
    close: () => socket.end(),
  };
}

export const test = base.extend<{ wine: Wine; machine: Machine; layout: string; variables: Record<string, string> }>({
  layout: ['us', { option: true }],
  variables: [{}, { option: true }],
  wine: async ({ desktop, layout }, use) => {
    await desktop.run('xdotool', ['key', 'shift']);
    await desktop.run('setxkbmap', [layout]);
    const wine = await startWine(desktop);
    await use(wine);
    await wine.close();
  },
  machine: async ({ desktop, wine, variables }, use) => {
    const engine = await relayedEngine(wine, variables);
    await use({ engine, folder: desktop.folder, isWine: true, wish: WISH, pathOf: windowsPath });
    engine.close();
  },
});
