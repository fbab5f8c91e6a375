import { expect, test, vi } from "vitest";
import { call } from "../src/bridge/call";
import { subscribe } from "../src/bridge/subscribe";
import { setTransport } from "../src/bridge/transport";
import type { Review } from "../src/generated/api";
import { FakeEngine } from "./support/FakeEngine";

function watch() {
  const engine = new FakeEngine();
  setTransport(engine);
  const seen: Review["type"][] = [];
  const end = subscribe(
    "watch_review",
    { place: { workspace: "w1", thread: null }, scope: { type: "uncommitted" } },
    ({ type }) => seen.push(type),
    vi.fn(),
  );
  return { engine, seen, end };
}

test("a gap drops the message, ends the stream and starts again from a snapshot", async () => {
  const { engine, seen } = watch();
  await vi.waitFor(() => expect(seen).toEqual(["changes"]));
  engine.push("watch_review", { type: "noRepository" }, 1);
  await vi.waitFor(() => expect(seen).toEqual(["changes", "changes"]));
  expect(engine.watching("watch_review")).toHaveLength(1);
});

test("a stream that is ended before it has opened delivers nothing and is closed", async () => {
  const { engine, seen, end } = watch();
  end();
  await new Promise((resolve) => setTimeout(resolve));
  expect(seen).toEqual([]);
  expect(engine.watching("watch_review")).toEqual([]);
});

test("a rejection that is not the engine's error becomes internal and keeps its text to itself", async () => {
  const engine = new FakeEngine();
  engine.handlers.setup = () => Promise.reject("cannot open /home/ann/secret");
  setTransport(engine);
  vi.spyOn(console, "error").mockImplementationOnce(() => {});
  const error = await call("setup", null).catch((thrown: unknown) => thrown);
  expect(error).toMatchObject({ code: "internal" });
  expect(JSON.stringify(error)).not.toContain("/home/ann");
});
