import { vi } from "vitest";
import commands from "../../../src-tauri/crates/api/src/commands.rs?raw";
import type { Calls, Streams } from "../../src/generated/api";
import { FakeEngine } from "./FakeEngine";
import { error } from "./views";

export const CODE = "7GQ2-M4XD";
export const TOKEN = "token-1";

/** The commands that the engine's own list opens to a remote client. */
const OPEN = Array.from(commands.matchAll(/^\s+(\w+)\(.*, for .*(?:Reader|Remote);$/gm), ([, name]) => name);
const FORBIDDEN = error("forbidden", "That command is not available here.");

interface Frame {
  token?: string;
  id?: number;
  name?: keyof Streams;
  input?: never;
}

interface Posted {
  path: string;
  headers: Record<string, string>;
  body: string | undefined;
}

/** Stands in for `fetch` and `WebSocket`, and speaks the HTTP API in front of a fake engine. */
export class FakeServer {
  readonly posts: Posted[] = [];
  readonly sockets: FakeSocket[] = [];
  readonly forbidden: string[] = [];
  token: string | null = TOKEN;
  /** How many of the next requests the network loses. */
  losing = 0;
  down = false;

  constructor(readonly engine = new FakeEngine()) {
    const server = this;
    vi.stubGlobal("fetch", (path: string, init: Omit<Posted, "path">) => this.answer({ path, ...init }));
    vi.stubGlobal(
      "WebSocket",
      class extends FakeSocket {
        constructor(url: string) {
          super(server, url);
        }
      },
    );
  }

  allows(name: string): boolean {
    if (!OPEN.includes(name)) this.forbidden.push(name);
    return OPEN.includes(name);
  }

  hangUp(code: number): void {
    for (const socket of this.sockets) socket.close(code);
  }

  private async answer(post: Posted): Promise<Response> {
    this.posts.push(post);
    if (this.losing-- > 0) throw new TypeError("Failed to fetch");
    const reply = (status: number, body: unknown) => new Response(JSON.stringify(body), { status });
    const input = JSON.parse(post.body ?? "null");
    if (post.path === "/pair") {
      if (input.code !== CODE) return reply(401, error("unauthorized", "That code is wrong."));
      this.token = TOKEN;
      return reply(200, { token: TOKEN });
    }
    if (post.headers.Authorization !== `Bearer ${this.token}`) return reply(401, error("unauthorized", "Pair first."));
    const name = post.path.replace("/v1/", "") as keyof Calls;
    if (!this.allows(name)) return reply(403, FORBIDDEN);
    return this.engine.call(name, input).then(
      (output) => reply(200, output),
      (thrown: unknown) => reply(400, thrown),
    );
  }
}

class FakeSocket {
  static readonly OPEN = 1;
  readonly frames: Frame[] = [];
  readyState = 0;
  onopen: (() => void) | null = null;
  onmessage: ((event: { data: string }) => void) | null = null;
  onclose: ((event: { code: number }) => void) | null = null;
  private readonly streams = new Map<number | undefined, Promise<(() => void) | undefined>>();

  constructor(
    private readonly server: FakeServer,
    readonly url: string,
  ) {
    server.sockets.push(this);
    queueMicrotask(() => {
      if (server.down || this.readyState !== 0) return this.close(1006);
      this.readyState = FakeSocket.OPEN;
      this.onopen?.();
    });
  }

  send(text: string): void {
    const frame: Frame = JSON.parse(text);
    const { id, name, input } = frame;
    const say = (part: object) => void this.onmessage?.({ data: JSON.stringify({ id, ...part }) });
    if (this.frames.push(frame) === 1) {
      if (frame.token !== this.server.token) this.close(4401);
    } else if (!name) this.end(id);
    else if (!this.server.allows(name)) say({ error: FORBIDDEN });
    else {
      const opened = this.server.engine.open(name, input ?? null, (message) => say({ message }));
      this.streams.set(
        id,
        opened.catch((thrown: unknown) => say({ error: thrown })),
      );
    }
  }

  close(code = 1000): void {
    if (this.readyState === 3) return;
    this.readyState = 3;
    for (const id of this.streams.keys()) this.end(id);
    this.onclose?.({ code });
  }

  private end(id: number | undefined): void {
    void this.streams.get(id)?.then((close) => close?.());
  }
}
