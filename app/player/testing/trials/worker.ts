import { runTrial } from './trial.ts';

process.on('message', async (seed: number) => process.send!(await runTrial(seed)));
process.send!('ready');
