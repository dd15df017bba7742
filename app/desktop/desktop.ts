import type { BrowserPort } from './browser.ts';
import type { CommandsPort } from './commands.ts';
import type { DiskPort } from './disk.ts';
import type { HooksPort } from './hooks.ts';
import type { ImagesPort } from './images.ts';
import type { InputPort } from './input.ts';
import type { ClipboardPort, ProgramsPort } from './programs.ts';
import type { ScreenPort } from './screen.ts';
import type { SecretsPort } from './secrets.ts';
import type { TreePort } from './tree.ts';
import type { WindowsPort } from './windows.ts';

/** All that the engine knows of the machine. */
export interface Desktop {
  readonly screen: ScreenPort;
  readonly input: InputPort;
  readonly hooks: HooksPort;
  readonly windows: WindowsPort;
  readonly tree: TreePort;
  readonly images: ImagesPort;
  readonly secrets: SecretsPort;
  readonly programs: ProgramsPort;
  readonly commands: CommandsPort;
  readonly clipboard: ClipboardPort;
  readonly disk: DiskPort;
  readonly browser: BrowserPort;
}
