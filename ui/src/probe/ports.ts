/** A previewed page is at `PORT.TOKEN.treadle.localhost:PROXY`, and stands for `localhost:PORT` in the sandbox. */
const PREVIEW_HOST = /^\d+(\.[^.]+\.treadle\.localhost)$/;
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

type Home = Pick<Location, "hostname" | "port">;

/** Where the proxy serves what `given` means in the sandbox. Undefined if it is right as it is. */
export function throughProxy(given: string | URL, home: Home): string | undefined {
  const site = PREVIEW_HOST.exec(home.hostname)?.[1];
  const url = parsed(given);
  if (!site || !url || (url.protocol !== "http:" && url.protocol !== "ws:")) return undefined;
  // A page that took the port from `location` means its own server.
  const isOwnPort = url.port === home.port;
  const misses = url.hostname === home.hostname ? !isOwnPort : LOOPBACK.includes(url.hostname);
  if (!misses) return undefined;
  url.hostname = isOwnPort ? home.hostname : `${url.port || 80}${site}`;
  url.port = home.port;
  return url.href;
}

function parsed(given: string | URL): URL | undefined {
  try {
    return new URL(given, document.baseURI);
  } catch {
    return undefined;
  }
}

/** Names the proxy's hosts in `text` as the sandbox knows them. */
export function asInSandbox(text: string): string {
  return text.replace(/\/\/(\d+)\.[\w-]+\.treadle\.localhost:\d+/g, "//localhost:$1");
}

/** Sends the requests that the page's scripts make to `localhost` into the sandbox, and not to the host. */
export function mapPorts(home: Home): void {
  const fetchFirst = window.fetch.bind(window);
  window.fetch = async (input, options) => {
    const url = throughProxy(input instanceof Request ? input.url : input, home);
    if (url === undefined) return fetchFirst(input, options);
    return input instanceof Request
      ? fetchFirst(await moved(new Request(input, options), url))
      : fetchFirst(url, options);
  };

  // The count of arguments stays, since `open` is synchronous if its third is given as undefined.
  const mapAt = (at: number, all: unknown[]) =>
    all.map((given, own) => (own === at ? (throughProxy(String(given), home) ?? given) : given));
  XMLHttpRequest.prototype.open = new Proxy(XMLHttpRequest.prototype.open, {
    apply: (open, request, all) => Reflect.apply(open, request, mapAt(1, all)),
  });

  // A proxy keeps the class's prototype and constants, and can be extended.
  const mapping = <Class extends new (url: string) => object>(original: Class) =>
    new Proxy(original, { construct: (target, all, derived) => Reflect.construct(target, mapAt(0, all), derived) });
  window.WebSocket = mapping(WebSocket);
  window.EventSource = mapping(EventSource);
}

/** The body is read whole, because WebKit cannot upload a stream. */
async function moved(request: Request, url: string): Promise<Request> {
  const {
    method,
    headers,
    mode,
    credentials,
    cache,
    redirect,
    referrer,
    referrerPolicy,
    integrity,
    keepalive,
    signal,
  } = request;
  const body = method === "GET" || method === "HEAD" ? null : await request.arrayBuffer();
  const policies = { mode, credentials, cache, redirect, referrer, referrerPolicy, integrity, keepalive };
  return new Request(url, { method, headers, body, signal, ...policies });
}
