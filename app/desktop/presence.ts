export interface DesktopNotice {
  readonly title: string;
  readonly body: string;
}

/** What work that nobody started needs, to share the machine with its user. */
export interface PresencePort {
  /** Since the mouse or keyboard was last used, by a person or a program. 0 where the system does not say. */
  idleMs(): Promise<number>;
  /** Holds off sleep and the screen saver, until it is turned off or the process ends. */
  keepAwake(isOn: boolean): Promise<void>;
  notify(notice: DesktopNotice): Promise<void>;
}
