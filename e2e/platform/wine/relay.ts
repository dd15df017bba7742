// Runs under Wine. It starts Reprise's own engine there, and lets a test on Linux call its ports.
import { connect } from 'node:net';
import { startEngine } from '../../../app/workers/engine.ts';
import { converse } from './wire.ts';

const engine = startEngine();
const socket = connect(Number(process.argv[2]), '127.0.0.1');
let stopListening;

const ports = {
  ...engine.desktop,
  hooks: {
    listen: async (swallowed) =>
      void (stopListening = await engine.desktop.hooks.listen((event) => send({ event }), swallowed)),
    stop: () => stopListening(),
  },
};

const send = converse(socket, ({ id, port, method, args }) =>
  ports[port][method](...args).then(
    (value) => send({ id, value }),
    ({ code, message }) => send({ id, failure: { code, message } }),
  ),
);
socket.on('close', () => engine.close().then(() => process.exit()));
