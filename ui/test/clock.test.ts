import { act, fireEvent, renderHook } from "@testing-library/react";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { useNow } from "../src/components/useNow";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("a resting view keeps no timer, and catches up when the user is back", () => {
  const { result } = renderHook(() => useNow());
  const start = result.current;
  expect(vi.getTimerCount()).toBe(0);
  vi.advanceTimersByTime(600_000);
  fireEvent.pointerMove(document.body);
  expect(result.current).toBe(start + 600_000);
});

test("views that count seconds share one timer, which keeps the resting ones current", () => {
  const resting = renderHook(() => useNow());
  const start = resting.result.current;
  const counting = Array.from({ length: 16 }, () => renderHook(() => useNow(1000)));
  expect(vi.getTimerCount()).toBe(1);
  act(() => void vi.advanceTimersByTime(30_000));
  expect(resting.result.current).toBe(start + 30_000);
  for (const { unmount } of counting) unmount();
  expect(vi.getTimerCount()).toBe(0);
});
