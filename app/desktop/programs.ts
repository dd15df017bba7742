export type LaunchRequest =
  /** With no `environment`, it gets Reprise's own. */
  | {
      readonly command: string;
      readonly args: readonly string[];
      readonly environment?: Readonly<Record<string, string>>;
    }
  /** A URI, a URI scheme, or a packaged or Start menu app's id. */
  | { readonly app: string };

export interface ProgramsPort {
  /** Starts a program that outlives Reprise, with no shell. Gives its pid where that is known. */
  launch(request: LaunchRequest): Promise<number | undefined>;
  /** The program and arguments that a process was started with. Empty where they cannot be had. */
  commandOf(pid: number): Promise<string[]>;
}

export interface ClipboardPort {
  read(): Promise<string>;
  write(text: string): Promise<void>;
}
