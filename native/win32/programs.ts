import koffi from 'koffi';
import { RepriseError } from '../../app/desktop/errors.ts';
import type { ProgramsPort } from '../../app/desktop/programs.ts';
import { commandOf, isUri, startProgram } from '../portable/programs.ts';
import { WIN32 } from './abi/constants.ts';
import { advapi32, ole32, shell32 } from './abi/functions.ts';
import { pack, sizeOf } from './abi/types.ts';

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

async function startCommand(
  command: string,
  args: readonly string[],
  environment?: NodeJS.ProcessEnv,
): Promise<number | undefined> {
  if (/\.(bat|cmd)$/i.test(command))
    throw new RepriseError(
      'INVALID_ARGS',
      `"${command}" is a script and not a program. Start it as: cmd /c ${command}`,
    );
  return startProgram(registeredPath(command) ?? command, args, environment);
}

function shellOpens(target: string): boolean {
  const file = Buffer.from(`${target}\0`, 'utf16le');
  const fMask = WIN32.SEE_MASK_FLAG_NO_UI | WIN32.SEE_MASK_NOASYNC;
  const request = pack('SHELLEXECUTEINFOW', {
    cbSize: sizeOf('SHELLEXECUTEINFOW'),
    fMask,
    lpFile: koffi.address(file),
    nShow: WIN32.SW_SHOWNORMAL,
  });
  // Naming `file` again keeps its memory alive through the call.
  return shell32.ShellExecuteExW(request) !== 0 && file.length > 0;
}

export function openPrograms(): ProgramsPort {
  ole32.CoInitializeEx(null, WIN32.COINIT_APARTMENTTHREADED);
  return {
    commandOf,
    async launch(request) {
      if ('command' in request) return startCommand(request.command, request.args, request.environment);
      const { app } = request;
      const uri = isUri(app) ? app : `${app}:`;
      const spellings = [
        ...(isUri(app) ? [] : [`shell:AppsFolder\\${app}`]),
        ...(/^shell:/i.test(uri) || (isUri(uri) && isKnownScheme(uri)) ? [uri] : []),
      ];
      if (!spellings.some(shellOpens)) throw new RepriseError('SYSTEM', `Windows knows no app or address "${app}".`);
      return undefined;
    },
  };
}
