import { session } from 'electron';
import type { Fetch } from '../desktop/fetch.ts';

/** Chromium's, which knows the system's certificates and proxy. This session is kept in memory only. */
export const systemFetch: Fetch = (url, request) =>
  session.fromPartition('requests').fetch(url instanceof URL ? url.href : url, request);
