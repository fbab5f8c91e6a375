// biome-ignore-all lint/style/noRestrictedImports: it stands in for Tauri
import type { Channel } from "@tauri-apps/api/core";
import { clearMocks, mockIPC } from "@tauri-apps/api/mocks";
import { afterEach, expect, test, vi } from "vitest";
import { holdUntilPainted, tauriTransport } from "../src/bridge/tauri";

afterEach(() => {
  clearMocks();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test.each([
  { first: { seq: 0, update: [] }, sent: [1, 2] },
  { first: null, sent: [0, 1, 2] },
])("updates keep their order where the channel overtakes the answer $first", async ({ first, sent }) => {
  mockIPC(async (_, given) => {
    for (const seq of sent) (given as { channel: Channel }).channel.onmessage({ seq, update: [] });
    return { id: 1, first };
  });
  const received: number[] = [];
  await tauriTransport.open("watch_findings", { thread: "t1" }, ({ seq }) => received.push(seq));
  await vi.waitFor(() => expect(received).toEqual([0, 1, 2]));
});

test("held commands go in their order, even from a window that never paints", async () => {
  vi.useFakeTimers();
  vi.stubGlobal("requestAnimationFrame", () => 0);
  const asked: string[] = [];
  mockIPC((name) => void asked.push(name));
  holdUntilPainted();
  void tauriTransport.call("setup", null);
  void tauriTransport.call("load_preferences", null);
  await vi.advanceTimersByTimeAsync(100);
  expect(asked).toEqual([]);
  await vi.runAllTimersAsync();
  expect(asked).toEqual(["setup", "load_preferences"]);
});
