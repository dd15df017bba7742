import type { Dispatcher, RequestInit as ProxiedRequest } from 'undici';
import type { Fetch } from '../desktop/fetch.ts';
import { isLoopback } from '../values/address.ts';

let dispatcher: Dispatcher | undefined;

/** Follows HTTPS_PROXY, HTTP_PROXY and NO_PROXY. What is meant for this machine, perhaps unencrypted, stays on it. */
export const proxyFetch: Fetch = async (url, request) => {
  const address = new URL(url instanceof Request ? url.url : url);
  if (isLoopback(address.hostname)) return fetch(url, request);
  const undici = await import('undici');
  dispatcher ??= new undici.EnvHttpProxyAgent();
  return undici.fetch(address, { ...(request as ProxiedRequest), dispatcher }) as Promise<unknown> as Promise<Response>;
};
