import { dirname, join, resolve } from 'node:path';

/** A subflow or a file of handlers lies beside the workflow that names it, or else in the library's `workflows`. */
export function namedFile(name: string, workflowFile: string, home: string, exists: (path: string) => boolean): string {
  const file = name.replaceAll('\\', '/');
  const [beside, shared] = [resolve(dirname(workflowFile), file), join(home, 'workflows', file)];
  return !exists(beside) && exists(shared) ? shared : beside;
}
