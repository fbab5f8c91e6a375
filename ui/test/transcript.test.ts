import { screen, within } from "@testing-library/react";
import { expect, test } from "vitest";
import { SPANS, type ToolCall } from "../src/generated/api";
import { FakeEngine, PREFERENCES } from "./support/FakeEngine";
import { button, launch, launchThread, patch } from "./support/launch";
import { diff, error, items, PROJECT, row, said, status, tool } from "./support/views";

const transcript = () => screen.getByRole("region", { name: "Transcript" });
const command = (more: Partial<Extract<ToolCall, { type: "command" }>>): ToolCall => ({
  type: "command",
  command: "make",
  description: null,
  output: "",
  end: null,
  durationMs: null,
  ...more,
});

test("no span character reaches the page, wherever the text stands", async () => {
  const w = SPANS.workspace;
  const markdown = `In ${w} \`${w}\` [${w}](https://a.org/${w} "${w}") ![${w}](x) <b>${w}</b>\n\n\`\`\`${w}\ncd ${w}\n\`\`\`\n\n|${w}|\n|-|\n|${w}|`;
  await launchThread(
    items(
      { type: "user", text: w },
      said(markdown),
      tool(command({ command: `cd ${w}`, output: `\x1b[31m${SPANS.secret}` }), "failed"),
      tool({ type: "edit", path: `${SPANS.home}/a`, created: false, diff: diff(`+${w}`) }),
      { type: "runEnded", reason: "failed", error: error("storage", SPANS.data, w), durationMs: 1 },
    ),
    { row: row("t1", { title: `Tidy ${w}` }) },
  );
  expect(document.body.innerHTML).not.toMatch(/[\uFDD0-\uFDD3]/);
  expect(within(transcript()).getByText("‹secret›")).toHaveClass("chip");
  expect(transcript().querySelector(".code-block pre .chip")).toHaveTextContent("‹workspace›");
});

test("text that only looks like a span is not drawn as one", async () => {
  await launchThread(items(said('‹workspace› &#xFDD0; <span class="chip">‹home›</span>')));
  expect(transcript().querySelector(".chip")).toBeNull();
});

test("a model's text makes no markup, image or address that the page could follow", async () => {
  const text =
    '<img id="planted" src="x">\n\n![cat](https://a.org/cat.png) [run](javascript:alert(1)) [docs](https://a.org/docs)';
  const { engine, user } = await launchThread(items(said(text)));
  expect(transcript().querySelector("img, [href], #planted")).toBeNull();
  expect(screen.queryByRole("link", { name: "run" })).toBeNull();
  await user.click(screen.getByRole("link", { name: "docs" }));
  expect(engine.inputs("open_link")).toEqual([{ url: "https://a.org/docs" }]);
});

test("streaming adds to the last block and leaves the earlier ones in place", async () => {
  const { engine } = await launchThread(items(said("First.\n\nSec")));
  const first = screen.getByText("First.");
  patch(engine, { appends: [{ item: "1-0", text: "ond **part**." }] });
  expect((await screen.findByText("part")).parentElement).toHaveTextContent("Second part.");
  expect(screen.getByText("First.")).toBe(first);
});

test("reads and searches are one line, whose paths open the file", async () => {
  const read = (path: string) => tool({ type: "read", path, lines: 3 });
  const search = tool({ type: "search", kind: "content", pattern: "tax", matches: 2 });
  const { engine, user } = await launchThread(items(read("a.py"), search, read("b.py"), search));
  engine.handlers.read_file = () => ({ lines: ["print(1)"], omittedLines: 0 });
  await user.click(button("Read 2 files, searched twice"));
  await user.click(screen.getByRole("link", { name: "b.py" }));
  expect(await screen.findByText("print(1)")).toBeVisible();
  expect(engine.inputs("read_file")).toContainEqual({ workspace: "w1", path: "b.py" });
});

test("a failed command opens by itself, a passed one does not, and an unknown one says so", async () => {
  await launchThread(
    items(
      tool(command({ output: "all good", end: { type: "exited", code: 0 }, durationMs: 20 })),
      tool(command({ output: "it broke", end: { type: "exited", code: 2 }, durationMs: 1800 }), "failed"),
      tool(command({}), "unknown"),
    ),
  );
  expect(screen.queryByText("all good")).toBeNull();
  expect(screen.getByText("it broke")).toBeVisible();
  expect(screen.getByText("exit 2 · 1.8 s · not sandboxed")).toBeVisible();
  expect(screen.getByText("result unknown · not sandboxed")).toBeVisible();
});

test("only the latest ending can be tried again", async () => {
  const failed = { type: "runEnded", reason: "failed", error: error("wrongKey", "Bad key."), durationMs: 1 } as const;
  const { engine, user } = await launchThread(items(failed, failed), { row: row("t1", { state: "failed" }) });
  expect(button("Open Settings")).toBeVisible();
  await user.click(button("Try again"));
  expect(engine.inputs("resume_thread")).toEqual([{ thread: "t1" }]);
});

test("older pages are loaded as far back as the saved position", async () => {
  const engine = new FakeEngine();
  const page = (seq: number) => ({ items: [{ id: `${seq}-0`, body: said(`Item ${seq}`) }], hasOlder: seq > 1 });
  engine.handlers.load_preferences = () => ({ ...PREFERENCES, thread: "t1" });
  engine.handlers.older_items = ({ before }) => page(Number.parseInt(before, 10) - 1);
  engine.snapshots.watch_overview = () => ({ projects: [PROJECT], threads: [row("t1")], launch: null });
  engine.snapshots.watch_thread = () => ({
    type: "snapshot",
    status: status(row("t1")),
    page: page(3),
    position: "1-0",
  });
  await launch(engine);
  expect(await screen.findByText("Item 1")).toBeVisible();
  expect(engine.inputs("older_items")).toEqual(["3-0", "2-0"].map((before) => ({ thread: "t1", before })));
});
