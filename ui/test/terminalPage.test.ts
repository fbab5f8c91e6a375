import { afterEach, expect, test, vi } from "vitest";
import type { TerminalOutput } from "../src/generated/api";
import { utf8 } from "../src/terminal/bytes";
import { caller } from "../src/terminal/calls";
import { isReply, resizer, writer } from "../src/terminal/input";
import { actionOf } from "../src/terminal/keys";
import { pump } from "../src/terminal/output";
import { error } from "./support/views";

afterEach(() => vi.unstubAllGlobals());

/** A shell whose answers the test gives, one request at a time. */
function shell() {
  const requests: { path: string; token: unknown; input: unknown; answer: (response: Response) => void }[] = [];
  vi.stubGlobal(
    "fetch",
    (path: string, { headers, body }: { headers: Record<string, string>; body: string }) =>
      new Promise((answer) => requests.push({ path, token: headers["x-token"], input: JSON.parse(body), answer })),
  );
  const settle = () => new Promise((resume) => setTimeout(resume, 20));
  async function answer(output: unknown, status = 200) {
    requests.at(-1)?.answer(new Response(JSON.stringify(output), { status }));
    await settle();
  }
  return { call: caller("secret"), requests, answer, settle };
}

function piece(text: string, next: number, more: Partial<TerminalOutput> = {}): TerminalOutput {
  return { bytes: btoa(text), next, isReplay: false, isLast: false, ...more };
}

test("more is read only when the last piece has been parsed, and nothing after the end", async () => {
  const { call, requests, answer } = shell();
  const parsed: (() => void)[] = [];
  const setReplaying = vi.fn();
  const done = pump(call, "a", { write: (_, end) => end && parsed.push(end), setReplaying, setError: vi.fn() });
  await answer(piece("x".repeat(40_000), 40_000, { isReplay: true }));
  expect(requests).toMatchObject([{ path: "/call/read_terminal", token: "secret", input: { terminal: "a", from: 0 } }]);
  expect(setReplaying).toHaveBeenLastCalledWith(true);
  expect(parsed).toHaveLength(1);

  parsed[0]?.();
  await vi.waitFor(() => expect(requests[1]?.input).toEqual({ terminal: "a", from: 40_000 }));
  expect(setReplaying).toHaveBeenLastCalledWith(false);
  await answer(piece("", 40_000, { isLast: true }));
  await done;
  expect(requests).toHaveLength(2);
});

test("a terminal that is gone is not asked for again", async () => {
  const { call, answer } = shell();
  const setError = vi.fn();
  const done = pump(call, "a", { write: vi.fn(), setReplaying: vi.fn(), setError });
  await answer(error("notFound", "It is closed."), 404);
  await done;
  expect(setError).toHaveBeenCalledWith(error("notFound", "It is closed."));
});

test("input keeps its order, and what follows a failed write is dropped", async () => {
  const { call, requests, answer } = shell();
  const failed = vi.fn();
  const write = writer(call, "a", failed);
  for (const key of ["l", "s ", "日"]) void write(utf8(key));
  expect(requests).toHaveLength(1);
  await answer(null);
  void write("\r");
  await answer(error("busy", "Full."), 409);
  expect(requests.map(({ input }) => input)).toMatchObject([{ bytes: btoa("l") }, { bytes: btoa("s \xe6\x97\xa5") }]);
  expect(failed).toHaveBeenCalledOnce();
});

test("of many sizes only the latest is sent", async () => {
  const { call, requests, settle } = shell();
  const resize = resizer(call, "a", vi.fn());
  for (const columns of [80, 90, 100]) resize(columns, 24);
  await settle();
  expect(requests).toMatchObject([{ input: { columns: 100, rows: 24 } }]);
});

test("answers to a program are told from keys", () => {
  const replies = ["[?1;2c", "[>0;276;0c", "[12;1R", "[0n", "[?2026;2$y", "]11;rgb:ff/ff/ff\x1b\\", "P1$r0m", "[I"];
  const keys = ["", "[A", "[1;5C", "OR", "[3~", "[200~ls", "P", "c"];
  expect(replies.filter((data) => !isReply(`\x1b${data}`))).toEqual([]);
  expect(keys.filter((data) => isReply(`\x1b${data}`))).toEqual([]);
});

test("Ctrl+C is the shell's, and Ctrl+Shift+C copies", () => {
  const press = (key: string, shiftKey: boolean) =>
    actionOf(new KeyboardEvent("keydown", { key, shiftKey, ctrlKey: true }));
  expect([press("c", false), press("C", true), press("V", true), press("j", false)]).toEqual([
    undefined,
    "copy",
    "paste",
    "hide",
  ]);
});
