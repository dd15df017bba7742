import { createHash } from 'node:crypto';
import { RepriseError } from '../desktop/errors.ts';
import { openTrace } from '../trace/trace.ts';
import type { Trace } from '../trace/trace.ts';

/** The traces that the pages were told of. A page names one by its `runId`, never by its path. */
export class OpenRuns {
  private readonly files = new Map<string, string>();
  /** The last two that were read: the inspector shows one beside another. */
  private recent: Trace[] = [];
  /** The run in progress. */
  live?: Trace;
  /** The latest run that a full disk kept from being written down. Its file knows less than this. */
  unsaved?: Trace;

  idOf(file: string): string {
    const runId = createHash('sha256').update(file).digest('hex').slice(0, 16);
    this.files.set(runId, file);
    return runId;
  }

  /** With `afresh`, the file is read again, in case another process is still writing it. */
  trace(runId: string, afresh = false): Trace {
    const file = this.files.get(runId);
    if (!file)
      throw new RepriseError('INVALID_ARGS', 'That run is no longer open. Choose it again from the list of runs.');
    if (this.live?.file === file) return this.live;
    if (this.unsaved?.file === file) return this.unsaved;
    const trace = this.recent.find((other) => other.file === file && !afresh) ?? openTrace(file);
    this.recent = [trace, ...this.recent.filter((other) => other.file !== file)].slice(0, 2);
    return trace;
  }

  async frame(runId: string, name: string): Promise<Uint8Array> {
    const png = await this.trace(runId).frame(name);
    if (!png) throw new RepriseError('INVALID_ARGS', 'The run ended before this picture was saved.');
    return png;
  }
}
