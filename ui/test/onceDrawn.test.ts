import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { onceDrawn, useThread } from "../src/state/thread";
import { row, status } from "./support/views";

beforeEach(() => {
  vi.useFakeTimers();
  useThread.setState({ id: "t1", status: null });
});
afterEach(() => vi.useRealTimers());

test("work waits for its thread's transcript, unless it is called off", async () => {
  const [wanted, unwanted] = [vi.fn(), vi.fn()];
  onceDrawn("t1", wanted);
  onceDrawn("t1", unwanted)();
  await vi.advanceTimersByTimeAsync(100);
  expect(wanted).not.toHaveBeenCalled();
  useThread.setState({ status: status(row("t1")) });
  await vi.advanceTimersByTimeAsync(50);
  expect([wanted.mock.calls.length, unwanted.mock.calls.length]).toEqual([1, 0]);
});

test("it starts in the end where the thread never loads", async () => {
  const start = vi.fn();
  onceDrawn("t1", start);
  await vi.runAllTimersAsync();
  expect(start).toHaveBeenCalledOnce();
});
