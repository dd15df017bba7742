import { InvalidArgumentError, Option } from 'commander';
import type { Command } from 'commander';
import { ROLES } from '../../batch/team/protocol.ts';
import { addSheetFlags, repeated, rowNumbers } from '../flags.ts';

/** pg-boss allows no less. With more, a dead desktop's row could take over three minutes to settle. */
const CLAIM_SECONDS = { least: 10, usual: 60, most: 100 };

/** A server loads nothing of the screen, and a desktop nothing of the server. */
const server = () => import('../hub-server.ts');
const client = () => import('../hub-client.ts');

const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It takes a whole number from ${least} to ${most}.`);
};

/** Gives the command its arguments, and then its options with the parent's `--json`. */
function runs<Module, Flags>(
  command: Command,
  load: () => Promise<Module>,
  pick: (module: Module) => (flags: Flags, ...args: string[]) => Promise<void>,
): void {
  command.action(async () => pick(await load())(command.optsWithGlobals() as Flags, ...command.args));
}

function defineServerSide(hub: Command): void {
  const withDatabase = (usage: string, description: string) =>
    hub
      .command(usage)
      .description(description)
      .addOption(
        new Option('--database <url>', 'such as postgres://reprise@localhost/reprise')
          .env('REPRISE_HUB_DATABASE')
          .makeOptionMandatory(),
      );

  const serve = withDatabase('serve', 'serve the hub, creating or migrating its tables')
    .requiredOption('--port <number>', 'the port to listen on; 0 takes a free one', wholeNumber(0, 65_535))
    .option('--host <address>', 'the address to listen on; any other than loopback needs --cert', '127.0.0.1')
    .option('--cert <file>', 'serve TLS with this certificate chain, as PEM')
    .option('--key <file>', "the certificate's private key, as PEM")
    .option(
      '--claim-seconds <seconds>',
      'how long a silent desktop keeps its row',
      wholeNumber(CLAIM_SECONDS.least, CLAIM_SECONDS.most),
      CLAIM_SECONDS.usual,
    );
  runs(serve, server, (module) => module.serve);

  const role = new Option('--role <role>', 'an author submits and decides; a desktop plays rows').choices(ROLES);
  const token = withDatabase('token <name>', 'make a token, and show it once').addOption(role.makeOptionMandatory());
  runs(token, server, (module) => module.token);
  runs(withDatabase('tokens', 'list the valid tokens'), server, (module) => module.tokens);
  runs(withDatabase('revoke <name>', 'revoke a token at once'), server, (module) => module.revoke);
}

function defineClientSide(hub: Command): void {
  const withHub = (usage: string, description: string) =>
    hub.command(usage).description(description).requiredOption('--hub <url>', "the hub's address");

  const submit = withHub('submit <flow>', 'queue the rows of a spreadsheet for the team')
    .requiredOption('--data <file>', 'the spreadsheet')
    .option('--resume', 'queue only the rows that the team does not have already')
    .addOption(new Option('--again', 'queue every row, even if it was posted before').conflicts('resume'))
    .option('--var <name=value>', 'a value for a parameter; may be repeated', repeated)
    .option('--column <name=header>', 'take a parameter from this column; may be repeated', repeated)
    .option('--key <column>', 'the column that tells rows apart')
    .option('--pixels-only', 'do not use the accessibility tree');
  runs(addSheetFlags(submit), client, (module) => module.submit);

  runs(
    withHub('status [batch]', "show a batch's rows, or else the batches and desktops"),
    client,
    (module) => module.status,
  );
  const results = withHub('results <batch>', "save a batch's results").requiredOption(
    '--out <file>',
    'an .xlsx or .csv file',
  );
  runs(results, client, (module) => module.results);
  for (const [action, description] of [
    ['pause', 'hand out no more rows until it is resumed'],
    ['resume', 'go on with a paused batch'],
    ['cancel', 'hand out no more rows, for good'],
  ] as const)
    runs(withHub(`${action} <batch>`, description), client, (module) => module.control(action));

  const decide = withHub('decide <batch>', 'say what became of uncertain rows')
    .option('--posted <rows>', 'these rows went through', rowNumbers)
    .option('--not-posted <rows>', 'these rows did not go through: hand them out again', rowNumbers)
    .option('--desktop-is-off', 'their desktop has not reported, and you know that it is switched off');
  runs(decide, client, (module) => module.decide);
  const trace = withHub('trace <batch> <row>', "save an uncertain row's trace").requiredOption(
    '--out <file>',
    'a .trace.zip file',
  );
  runs(trace, client, (module) => module.trace);
  runs(withHub('wake <desktop>', 'put a resting desktop back to work'), client, (module) => module.wake);
  runs(withHub('log', 'show who submitted, paused and decided what'), client, (module) => module.log);

  const allow = withHub('allow <batch>', "let this desktop do what a batch's flow does beyond typing and clicking");
  runs(allow.option('--yes', 'agree without being asked'), client, (module) => module.allow);
  runs(
    hub.command('disallow <flow>').description('take back what the flow of this name was allowed'),
    client,
    (module) => module.disallow,
  );
}

export function define(command: Command): void {
  command.description('share batches among many desktops');
  command.configureHelp({ showGlobalOptions: true });
  defineServerSide(command);
  defineClientSide(command);
}
