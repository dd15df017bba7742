export interface FileFacts {
  readonly size: number;
  readonly isFolder: boolean;
  /** When its content, name or place last changed, in milliseconds. */
  readonly changedAt: number;
  readonly createdAt: number;
}

/** The user's files, as a flow's steps name them. It runs in the caller's process, so that `exists` can answer at once. */
export interface DiskPort {
  readonly home: string;
  readonly exists: (path: string) => boolean;
  /** Undefined when there is nothing there. */
  stat(path: string): Promise<FileFacts | undefined>;
  list(folder: string): Promise<string[]>;
  read(path: string): Promise<Uint8Array>;
  /** Writes atomically, and makes the folder. */
  write(path: string, content: string | Uint8Array): Promise<void>;
  /** Makes the folder, and never replaces a file. */
  move(source: string, destination: string): Promise<void>;
}
