import koffi from 'koffi';
import { RepriseError } from '../../app/desktop/errors.ts';
import type { ProgramsPort } from '../../app/desktop/programs.ts';
import { commandOf, isUri, NOT_STARTED, notStarted, publicEnvironment } from '../portable/programs.ts';
import { promised } from '../portable/promised.ts';
import { WIN32 } from './abi/constants.ts';
import { advapi32, kernel32, ole32, shell32 } from './abi/functions.ts';
import { pack, sizeOf, unpack } from './abi/types.ts';
import { commandLineOf } from './command-line.ts';

const LONGEST_PATH = 32_768;
const APP_PATHS = 'Software\\Microsoft\\Windows\\CurrentVersion\\App Paths';

function registryText(root: number, key: string, name: string | null): string | undefined {
  const [text, size] = [Buffer.alloc(4096), Buffer.alloc(4)];
  size.writeUInt32LE(text.length);
  const error = advapi32.RegGetValueW(root, key, name, WIN32.RRF_RT_REG_SZ, null, text, size);
  return error === 0 ? text.toString('utf16le').split('\0')[0] : undefined;
}

/** Office and most installed programs are not on the PATH. They register their name, as for the Run box. */
function registeredPath(command: string): string | undefined {
  const key = `${APP_PATHS}\\${command.replace(/(\.exe)?$/i, '.exe')}`;
  const path = registryText(WIN32.HKEY_CURRENT_USER, key, null) ?? registryText(WIN32.HKEY_LOCAL_MACHINE, key, null);
  return path?.replaceAll('"', '') || undefined;
}

/** For a scheme that it does not know, the shell reports success and offers the Store. */
const isKnownScheme = (uri: string) =>
  registryText(WIN32.HKEY_CLASSES_ROOT, uri.split(':')[0] ?? '', 'URL Protocol') !== undefined;

const REFUSALS: Readonly<Record<number, string | undefined>> = {
  [WIN32.ERROR_FILE_NOT_FOUND]: NOT_STARTED.ENOENT,
  [WIN32.ERROR_PATH_NOT_FOUND]: NOT_STARTED.ENOENT,
  [WIN32.ERROR_ACCESS_DENIED]: NOT_STARTED.EACCES,
  [WIN32.ERROR_NO_ASSOCIATION]: 'no program opens such a file',
  [WIN32.ERROR_CANCELLED]: "Windows' question about it was declined",
};

function programPath(command: string): string | undefined {
  const path = Buffer.alloc(2 * LONGEST_PATH);
  const length = kernel32.SearchPathW(null, command, '.exe', LONGEST_PATH, path, null);
  const found = registeredPath(command) ?? path.toString('utf16le', 0, 2 * length);
  return /\.(exe|com)$/i.test(found) ? found : undefined;
}

/** As the Run box does, so a console program gets a console, and a shortcut or an `.rdp` file opens. */
function shellExecute(target: string, parameters = ''): { error?: number; pid?: number } {
  const texts = Buffer.from(`${target}\0${parameters}\0`, 'utf16le');
  const request = pack('SHELLEXECUTEINFOW', {
    cbSize: sizeOf('SHELLEXECUTEINFOW'),
    fMask: WIN32.SEE_MASK_FLAG_NO_UI | WIN32.SEE_MASK_NOASYNC | WIN32.SEE_MASK_NOCLOSEPROCESS,
    lpFile: koffi.address(texts),
    ...(parameters && { lpParameters: koffi.address(texts) + BigInt(2 * target.length + 2) }),
    nShow: WIN32.SW_SHOWNORMAL,
  });
  // Naming `texts` again keeps its memory alive through the call.
  if (!shell32.ShellExecuteExW(request) || texts.length === 0) return { error: kernel32.GetLastError() };
  const { hProcess } = unpack<{ hProcess: number }>('SHELLEXECUTEINFOW', request);
  if (!hProcess) return {};
  const pid = kernel32.GetProcessId(hProcess);
  kernel32.CloseHandle(hProcess);
  return { pid: pid || undefined };
}

/** The shell takes no environment, and hands on this process's. */
function withEnvironment<T>(environment: NodeJS.ProcessEnv, work: () => T): T {
  const own = { ...process.env };
  const become = (wanted: NodeJS.ProcessEnv) => {
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, wanted);
  };
  // Few programs start without these, so Node too adds them to any environment.
  const { SystemRoot, windir, PATH, TEMP, USERPROFILE } = process.env;
  const needed = Object.entries({ SystemRoot, windir, PATH, TEMP, USERPROFILE }).filter(([, value]) => value);
  become({ ...Object.fromEntries(needed), ...environment });
  try {
    return work();
  } finally {
    become(own);
  }
}

function startCommand(command: string, args: readonly string[], environment?: NodeJS.ProcessEnv): number | undefined {
  const target = command.replaceAll('/', '\\');
  const program = programPath(target);
  const parameters = commandLineOf(args, { mayBeScript: program === undefined });
  const { error, pid } = withEnvironment(publicEnvironment(environment), () =>
    shellExecute(program ?? target, parameters),
  );
  if (error !== undefined) throw notStarted(command, REFUSALS[error] ?? `Windows answered with error ${error}`);
  return pid;
}

function startApp(app: string): undefined {
  const uri = isUri(app) ? app : `${app}:`;
  const spellings = [
    ...(isUri(app) ? [] : [`shell:AppsFolder\\${app}`]),
    ...(/^shell:/i.test(uri) || (isUri(uri) && isKnownScheme(uri)) ? [uri] : []),
  ];
  if (!withEnvironment(publicEnvironment(), () => spellings.some((target) => shellExecute(target).error === undefined)))
    throw new RepriseError('SYSTEM', `Windows knows no app or address "${app}".`);
}

export function openPrograms(): ProgramsPort {
  ole32.CoInitializeEx(null, WIN32.COINIT_APARTMENTTHREADED);
  return promised<ProgramsPort>({
    commandOf,
    launch: (request) =>
      'command' in request ? startCommand(request.command, request.args, request.environment) : startApp(request.app),
  });
}
