import { reprise, startReprise } from '../support/reprise.ts';
import { until } from '../support/until.ts';

/** Starts `reprise hub serve`, on a free port unless one is given. */
export async function startHub(database: string, { port = 0, claimSeconds = 60 } = {}) {
  const flags = ['--database', database, '--port', String(port), '--claim-seconds', String(claimSeconds)];
  const hub = startReprise(['hub', 'serve', ...flags]);
  const url = await until('the hub to listen', () => {
    if (hub.child.exitCode !== null) throw new Error(hub.output.stderr);
    return /^Serving the hub at (\S+)\./m.exec(hub.output.stderr)?.[1];
  });
  return { ...hub, url };
}

export async function makeToken(database: string, name: string, role: string): Promise<string> {
  return (await reprise(['hub', 'token', name, '--role', role, '--database', database, '--json'])).json.token;
}

/** Gives a way to run `reprise hub …` with this token. */
export const hubCommand =
  (url: string, token: string, home: string) =>
  (...args: string[]) =>
    reprise(['hub', ...args, '--hub', url, '--json'], { env: { REPRISE_HUB_TOKEN: token, REPRISE_HOME: home } });
