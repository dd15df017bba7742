import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { rootCauseOf } from '../desktop/fetch.ts';
import { proxyFetch } from './proxy-fetch.ts';

test('a request goes through HTTPS_PROXY, unless it is for this machine', async () => {
  const tunnels = [];
  const server = createServer((_, response) => response.end('direct')).on('connect', ({ url }, socket) => {
    tunnels.push(url);
    socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void (server.close(), vi.unstubAllEnvs()));
  const address = `http://127.0.0.1:${server.address().port}`;
  for (const [name, value] of Object.entries({ https_proxy: address, http_proxy: address, no_proxy: '' }))
    for (const spelling of [name, name.toUpperCase()]) vi.stubEnv(spelling, value);

  expect(await proxyFetch('https://model.invalid/v1').catch(rootCauseOf)).toContain('407');
  expect(await (await proxyFetch(address)).text()).toBe('direct');
  expect(tunnels).toEqual(['model.invalid:443']);
});
