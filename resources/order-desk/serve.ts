import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { appendEvent, writeLayout } from './record-files.ts';
import type { DeskEvent, Layout } from './record.ts';
import { scenarioOf, WINDOW } from './scenario.ts';
import type { Scenario } from './scenario.ts';
import { parseSwitches } from './switches.ts';

const FILES: Partial<Record<string, readonly [string, string]>> = {
  '/': ['index.html', 'text/html'],
  '/index.js': ['index.js', 'text/javascript'],
  '/index.css': ['index.css', 'text/css'],
};

/** Serves Order Desk's page to a browser on this machine, and keeps its record. */
export async function servePage(args: string[], given?: Scenario) {
  const { record, layout, ...switches } = parseSwitches(args);
  const scenario = given ?? scenarioOf(switches, WINDOW);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [file, type = ''] = FILES[request.url ?? ''] ?? [];
    if (file)
      return void response
        .setHeader('Content-Type', type)
        .end(await readFile(new URL(`page/${file}`, import.meta.url)));
    const body = request.method === 'POST' && (await json(request));
    if (body && record && request.url === '/record') appendEvent(record, body as DeskEvent);
    if (body && layout && request.url === '/layout') writeLayout(layout, body as Layout);
    response.end(request.url === '/scenario' ? JSON.stringify(scenario) : '');
  }

  const server = createServer((request, response) => void answer(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, close: () => void server.close() };
}
