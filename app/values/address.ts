/** Whether a host is this machine, so that what is sent to it crosses no network. */
export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|::1|\[::1\])$/.test(host);
