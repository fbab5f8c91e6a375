import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { drawInTurn } from "../src/components/drawQueue";

const HEIGHT = 500;
let drawn: string[] = [];
let leavers: (() => void)[] = [];

function boxAt(top: () => number): Element {
  const box = document.createElement("div");
  box.getBoundingClientRect = () => new DOMRect(0, top(), 100, HEIGHT);
  return box;
}

function wait(name: string, top: () => number) {
  const leave = drawInTurn({ box: boxAt(top), scroller: boxAt(() => 0), draw: () => drawn.push(name) });
  leavers.push(leave);
  return leave;
}

function passFrames(count: number) {
  for (let frame = 0; frame < count; frame++) vi.advanceTimersToNextFrame();
}

beforeEach(() => {
  vi.useFakeTimers();
  [drawn, leavers] = [[], []];
});

afterEach(() => {
  for (const leave of leavers) leave();
  passFrames(1);
  expect(vi.getTimerCount()).toBe(0);
  vi.useRealTimers();
});

test("all that is in view is drawn at once", () => {
  wait("upper", () => -400);
  wait("lower", () => 100);
  wait("out of view", () => 1000);
  expect(drawn).toEqual(["upper", "lower"]);
});

test("the rest is drawn one at a time, the nearest first", () => {
  wait("far below", () => 1500);
  const leave = wait("above", () => -800);
  passFrames(20);
  expect(drawn).toEqual(["above"]);
  leave();
  passFrames(1);
  expect(drawn).toEqual(["above", "far below"]);
});

test("what scrolls into view waits no longer", () => {
  let scrolled = 0;
  wait("first", () => 1000 - scrolled);
  wait("second", () => 1400 - scrolled);
  passFrames(1);
  expect(drawn).toEqual([]);
  scrolled = 1000;
  passFrames(1);
  expect(drawn).toEqual(["first", "second"]);
});

test("what has left the queue is not drawn", () => {
  wait("gone", () => 1000)();
  passFrames(20);
  expect(drawn).toEqual([]);
});
