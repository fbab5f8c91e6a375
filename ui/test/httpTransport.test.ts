import { afterEach, expect, test, vi } from "vitest";
import type { ThreadUpdate } from "../src/generated/api";
import { PREFERENCES } from "./support/FakeEngine";
import { FakeServer, TOKEN } from "./support/FakeServer";
import { error } from "./support/views";

let leave = () => {};

afterEach(() => {
  leave();
  vi.useRealTimers();
  vi.restoreAllMocks();
  window.localStorage.clear();
});

async function connect() {
  vi.resetModules();
  window.localStorage.setItem("treadle.token", TOKEN);
  const server = new FakeServer();
  const { httpTransport } = await import("../src/bridge/http/transport");
  (await import("../src/bridge/transport")).setTransport(httpTransport(PREFERENCES));
  const { useSession, unpair } = await import("../src/bridge/http/session");
  const { call } = await import("../src/bridge/call");
  const { subscribe } = await import("../src/bridge/subscribe");
  leave = unpair;
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  return { server, call, subscribe, session: useSession.getState };
}

const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

test("a call is a POST with the token, and has no body for no input", async () => {
  const { server, call } = await connect();
  expect(await call("setup", null)).toMatchObject({ version: "1.2.3" });
  server.engine.handlers.stop_thread = () => Promise.reject(error("busy", "Not now."));
  await expect(call("stop_thread", { thread: "t1" })).rejects.toEqual(error("busy", "Not now."));
  expect(server.posts).toMatchObject([
    { path: "/v1/setup", body: undefined, headers: { Authorization: `Bearer ${TOKEN}` } },
    { path: "/v1/stop_thread", body: '{"thread":"t1"}' },
  ]);
});

test("a lost call is sent once more with its key, and no more than that", async () => {
  const { server, call } = await connect();
  server.losing = 1;
  await Promise.all([call("stop_thread", { thread: "t1" }), pass(1000)]);
  server.losing = 2;
  await Promise.all([expect(call("setup", null)).rejects.toMatchObject({ code: "unreachable" }), pass(5000)]);
  const keys = server.posts.map(({ headers }) => headers["Idempotency-Key"]);
  expect(keys).toEqual([expect.stringMatching(/^[0-9a-f]{32}$/), keys[0], keys[2], keys[2]]);
  expect(keys[2]).not.toBe(keys[0]);
});

test("a proxy's page is not shown as the error", async () => {
  const { call } = await connect();
  vi.stubGlobal("fetch", async () => new Response("<h1>Bad gateway</h1>", { status: 502 }));
  await expect(call("setup", null)).rejects.toMatchObject({
    message: "The server's answer could not be read (HTTP 502).",
  });
});

test("a 401 forgets the token", async () => {
  const { server, call, session } = await connect();
  server.token = null;
  await expect(call("setup", null)).rejects.toMatchObject({ code: "unauthorized" });
  expect(session()).toMatchObject({ token: null, revoked: true });
  expect(window.localStorage.getItem("treadle.token")).toBeNull();
});

test("streams share one socket, and each gets its own updates and error", async () => {
  const { server, subscribe } = await connect();
  server.engine.snapshots.watch_plans = () => {
    throw error("notFound", "No such thread.");
  };
  const [agents, failed] = [vi.fn(), vi.fn()];
  const end = subscribe("watch_agents", null, agents, failed);
  subscribe("watch_plans", { thread: "t9" }, agents, failed);
  await pass();
  end();
  await pass();
  expect(server.sockets.map(({ url }) => url)).toEqual([`ws://${location.host}/socket`]);
  expect(server.sockets[0]?.frames).toEqual([
    { token: TOKEN },
    { id: 1, name: "watch_agents", input: null },
    { id: 2, name: "watch_plans", input: { thread: "t9" } },
    { id: 1 },
  ]);
  expect(agents.mock.calls).toEqual([[{ agents: [], inbox: [], queues: [] }]]);
  expect(failed.mock.calls).toEqual([[error("notFound", "No such thread.")]]);
});

test("a lost socket is tried again ever more slowly, at once when online, and each watch starts from a snapshot", async () => {
  const { server, subscribe, session } = await connect();
  const seen = vi.fn();
  subscribe("watch_agents", null, seen, seen);
  await pass();
  server.down = true;
  server.hangUp(1006);
  expect(session().reconnecting).toBe(true);
  await pass(500 + 1000 + 2000 + 3999);
  expect(server.sockets).toHaveLength(4);

  server.down = false;
  window.dispatchEvent(new Event("online"));
  await pass();
  expect(session().reconnecting).toBe(false);
  expect(seen).toHaveBeenCalledTimes(2);
  expect(server.engine.inputs("watch_agents")).toHaveLength(2);

  server.hangUp(1006);
  vi.spyOn(document, "hidden", "get").mockReturnValue(false);
  document.dispatchEvent(new Event("visibilitychange"));
  await pass();
  expect(seen).toHaveBeenCalledTimes(3);
  await pass(60_000);
  expect(server.sockets).toHaveLength(6);
});

test("a socket that is closed as revoked is not made again", async () => {
  const { server, subscribe, session } = await connect();
  subscribe("watch_agents", null, vi.fn(), vi.fn());
  await pass();
  server.hangUp(4401);
  window.dispatchEvent(new Event("online"));
  await pass(60_000);
  expect(session()).toEqual({ token: null, revoked: true, reconnecting: false });
  expect(server.sockets).toHaveLength(1);
});

test("preferences, drafts, the position and links never leave the browser", async () => {
  const { server, call, subscribe } = await connect();
  await call("save_preferences", { ...PREFERENCES, theme: "dark" });
  await call("save_draft", { slot: { type: "thread", thread: "t1" }, text: "Half a thought" });
  await call("save_position", { thread: "t1", item: "4-0" });
  expect(await call("load_preferences", null)).toMatchObject({ theme: "dark" });
  expect(await call("load_draft", { type: "thread", thread: "t1" })).toBe("Half a thought");
  expect(await call("load_draft", { type: "thread", thread: "t2" })).toBe("");
  const updates: ThreadUpdate[] = [];
  subscribe("watch_thread", { thread: "t1" }, (update) => updates.push(update), vi.fn());
  await pass();
  expect(updates).toMatchObject([{ type: "snapshot", position: "4-0" }]);

  const open = vi.spyOn(window, "open").mockReturnValue(null);
  await call("open_link", { url: "https://example.org/" });
  await expect(call("open_link", { url: "javascript:void 0" })).rejects.toMatchObject({ code: "invalidInput" });
  expect(open.mock.calls).toEqual([["https://example.org/", "_blank", "noopener,noreferrer"]]);
  expect(server.posts).toEqual([]);
});

test("a draft that the browser cannot keep is an error", async () => {
  const { call } = await connect();
  vi.spyOn(Storage.prototype, "setItem").mockImplementation(() => {
    throw new DOMException("Full", "QuotaExceededError");
  });
  await expect(call("save_draft", { slot: { type: "comments" }, text: "{}" })).rejects.toMatchObject({
    code: "storage",
  });
});
