/** Each entry point gives the one that knows its proxy. */
export type Fetch = (url: string | URL | Request, request?: RequestInit) => Promise<Response>;

/** Why a request got no answer. Libraries wrap the cause in general errors such as "fetch failed". */
export function rootCauseOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause instanceof Error) return rootCauseOf(error.cause);
  return error.message || ((error as NodeJS.ErrnoException).code ?? error.name);
}
