export interface Address {
  port: number;
  /** It starts with a slash, so no path can change the origin that it is put after. */
  path: string;
}

const LOCAL = /^(?:http:\/\/)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|(?=:))(?::(\d+))?(?=$|[/?#])/i;
const ELSEWHERE = /^([a-z][a-z\d+.-]*:|\/\/)/i;

/** Reads a path, or a local address as a server prints it. Undefined for any other host. */
export function parseAddress(typed: string, port: number): Address | undefined {
  const text = typed.trim();
  const local = LOCAL.exec(text);
  if (local) return { port: Number(local[1] ?? port), path: rooted(text.slice(local[0].length)) };
  return ELSEWHERE.test(text) ? undefined : { port, path: rooted(text) };
}

export function rooted(path: string): string {
  return path.startsWith("/") ? path : `/${path}`;
}
