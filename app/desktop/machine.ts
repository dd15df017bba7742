/** Something that this system does not allow, in words for the analyst. */
export interface Limit {
  readonly check: 'display' | 'capture' | 'input' | 'hooks' | 'tree';
  /** Whether nothing can be recorded or run until it is fixed. */
  readonly blocking: boolean;
  readonly message: string;
  readonly advice: string;
}

/** The system's settings for numbers and dates, which need not follow its display language. */
export interface RegionalFormat {
  readonly locale?: string;
  /** Where dates follow another locale than numbers. */
  readonly dateLocale?: string;
  readonly decimal?: string;
  readonly group?: string;
  /** Such as `dd.MM.yyyy`. */
  readonly dateFormat?: string;
}

/** What is known before any port is tried. */
export interface MachineDescription {
  readonly system: string;
  readonly limits: readonly Limit[];
  /** For a bug report, so nothing about the person. */
  readonly facts?: Readonly<Record<string, string | boolean>>;
}

export interface MachinePort {
  region(): Promise<RegionalFormat>;
  describe(): Promise<MachineDescription>;
}
