import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort } from '../../app/hub/testing/postgres.ts';
import { startDesktop } from '../support/desktop.ts';
import type { TestDesktop } from '../support/desktop.ts';
import type { Form } from '../support/form.ts';
import { until } from '../support/until.ts';
import { openLine } from './line.ts';

const SIZE = { width: 1100, height: 700 };
/** In the viewer's title. It is also the local form's, so that one flow runs on either. */
export const TITLE = 'Order Desk';

export interface Link {
  protocol: 'vnc' | 'rdp';
  delayMs?: number;
  /** The viewer's size against the remote desktop's. Only FreeRDP can scale. */
  zoom?: number;
  /** What of the viewer's messages reaches the server. */
  sift?: (bytes: Buffer) => Buffer;
}

async function isListening(port: number) {
  const tables = await Promise.all(
    ['tcp', 'tcp6'].map((name) => readFile(`/proc/net/${name}`, 'utf8').catch(() => '')),
  );
  return new RegExp(`:${port.toString(16).toUpperCase().padStart(4, '0')} \\w+:0000 0A`).test(tables.join());
}

/** xrdp in front of the VNC server, which is one of its two usual back ends. It needs no account. */
async function startXrdp(remote: TestDesktop, vncPort: number) {
  const port = await freePort();
  const [settings, key, certificate, log] = ['xrdp.ini', 'key.pem', 'certificate.pem', 'xrdp.log'].map((name) =>
    join(remote.folder, name),
  );
  await remote.run('openssl', [
    'req',
    '-x509',
    '-newkey',
    'rsa:2048',
    '-nodes',
    '-subj',
    '/CN=test',
    '-keyout',
    key,
    '-out',
    certificate,
  ]);
  const lines = [
    ...[
      '[Globals]',
      'ini_version=1',
      'fork=false',
      `port=tcp://127.0.0.1:${port}`,
      'tcp_nodelay=true',
      'security_layer=tls',
    ],
    ...[
      `certificate=${certificate}`,
      `key_file=${key}`,
      'autorun=desk',
      'allow_channels=true',
      'use_fastpath=both',
      'max_bpp=32',
    ],
    ...['bitmap_cache=true', 'bitmap_compression=true', 'bulk_compression=true', 'new_cursors=true'],
    ...['[Logging]', `LogFile=${log}`, 'EnableSyslog=false'],
    ...['[desk]', 'name=desk', 'lib=libvnc.so', 'ip=127.0.0.1', `port=${vncPort}`, 'username=na', 'password=na'],
  ];
  await writeFile(settings, `${lines.join('\n')}\n`);
  remote.start('/usr/sbin/xrdp', ['--nodaemon', '--config', settings]);
  await until('xrdp to listen', () => isListening(port));
  return port;
}

function viewerCommand({ protocol, zoom }: Link, port: number): [string, string[]] {
  if (protocol === 'vnc') {
    const lossy = ['-AutoSelect=0', '-PreferredEncoding=Tight', '-QualityLevel=1'];
    const plain = [
      '-AcceptClipboard=0',
      '-SendClipboard=0',
      '-RemoteResize=0',
      '-AlertOnFatalError=0',
      '-ReconnectOnError=0',
    ];
    return ['xtigervncviewer', [...lossy, ...plain, `127.0.0.1::${port}`]];
  }
  const scaled = zoom ? [`/smart-sizing:${Math.round(SIZE.width * zoom)}x${Math.round(SIZE.height * zoom)}`] : [];
  const session = [
    `/v:127.0.0.1:${port}`,
    '/u:na',
    '/p:na',
    '/cert:ignore',
    '/sec:tls',
    `/size:${SIZE.width}x${SIZE.height}`,
  ];
  return ['xfreerdp', [...session, '/bpp:16', '-clipboard', `/t:${TITLE} - FreeRDP`, ...scaled]];
}

/** A second desktop that the local one sees only through a viewer. */
export async function startRemoteSession(local: TestDesktop, link: Link) {
  const vncPort = await freePort();
  const server = [
    'Xtigervnc',
    '-geometry',
    `${SIZE.width}x${SIZE.height}`,
    '-depth',
    '24',
    '-dpi',
    '96',
    '-nolisten',
    'tcp',
  ];
  const remote = await startDesktop({
    ...SIZE,
    server: [...server, '-localhost', '-rfbport', String(vncPort), '-SecurityTypes', 'None', '-desktop', TITLE],
  });
  try {
    const line = await openLine(
      link.protocol === 'rdp' ? await startXrdp(remote, vncPort) : vncPort,
      link.delayMs ?? 0,
      link.sift,
    );
    const viewer = local.start(...viewerCommand(link, line.port), { HOME: local.folder });
    const windowId = await local.waitForWindow(`^${TITLE} - `);

    async function throughViewer(box) {
      const facts = await local.run('xwininfo', ['-id', String(windowId)]);
      const [left, top] = ['X', 'Y'].map((axis) =>
        Number(new RegExp(`Absolute upper-left ${axis}: +(-?\\d+)`).exec(facts)[1]),
      );
      const zoom = link.zoom ?? 1;
      return { x: left + box.x * zoom, y: top + box.y * zoom, width: box.width * zoom, height: box.height * zoom };
    }

    return {
      remote,
      line,
      /** As when its corner is dragged. A viewer with a `zoom` scales the desktop to fit. */
      resize: (zoom: number) =>
        local.run('xdotool', [
          'windowsize',
          ...[windowId, SIZE.width * zoom, SIZE.height * zoom].map(Math.round).map(String),
        ]),
      /** The remote form as a person at the local desktop meets it. */
      asSeen: (form: Form): Form => ({
        ...form,
        desktop: local,
        where: async (name) => throughViewer(await form.where(name)),
      }),
      async close() {
        await viewer.stop();
        line.cut();
        await remote.close();
      },
    };
  } catch (error) {
    await remote.close();
    throw error;
  }
}

export type RemoteSession = Awaited<ReturnType<typeof startRemoteSession>>;
