import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import { type FileEdit, SPANS, type ToolCall } from "../src/generated/api";
import { FakeEngine, PREFERENCES } from "./support/FakeEngine";
import { button, enabledButton, launch, launchThread, patch } from "./support/launch";
import { diff, error, items, PROJECT, request, row, said, status, tool } from "./support/views";

const transcript = () => screen.getByRole("region", { name: "Transcript" });
const command = (more: Partial<Extract<ToolCall, { type: "command" }>>): ToolCall => ({
  job: null,
  type: "command",
  command: "make",
  description: null,
  output: "",
  end: null,
  durationMs: null,
  confinement: null,
  ...more,
});

test("no span character reaches the page, wherever the text stands", async () => {
  const w = SPANS.workspace;
  const markdown = `In ${w} \`${w}\` [${w}](https://a.org/${w} "${w}") ![${w}](x) <b>${w}</b>\n\n\`\`\`${w}\ncd ${w}\n\`\`\`\n\n|${w}|\n|-|\n|${w}|`;
  await launchThread(
    items(
      { type: "user", text: w, images: [], mentions: [{ path: `${SPANS.home}/a`, firstLine: null, lastLine: null }] },
      { type: "fellBack", from: w, to: w },
      tool({ type: "patch", files: [{ path: w, renamedFrom: null, change: "added", diff: null }] }),
      said(markdown),
      tool(command({ command: `cd ${w}`, output: `\x1b[31m${SPANS.secret}` }), "failed"),
      tool({ type: "edit", path: `${SPANS.home}/a`, created: false, diff: diff(`+${w}`) }),
      { type: "runEnded", reason: "failed", error: error("storage", SPANS.data, w), budget: null, durationMs: 1 },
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
  engine.handlers.read_file = () => ({ lines: ["print(1)"], omittedLines: 0, version: null });
  await user.click(button("Read 2 files, searched twice"));
  await user.click(screen.getByRole("link", { name: "b.py" }));
  expect(await screen.findByText("print(1)")).toBeVisible();
  expect(engine.inputs("read_file")).toContainEqual({ workspace: "w1", path: "b.py" });
});

test("a failed command opens by itself, a passed one does not, and an unknown one says so", async () => {
  await launchThread(
    items(
      tool(command({ output: "all good", end: { type: "exited", code: 0 }, durationMs: 20 })),
      tool(
        command({ output: "it broke", end: { type: "exited", code: 2 }, durationMs: 1800, confinement: "sandboxed" }),
        "failed",
      ),
      tool(command({}), "unknown"),
    ),
  );
  expect(screen.queryByText("all good")).toBeNull();
  expect(screen.getByText("it broke")).toBeVisible();
  expect(screen.getByText("exit 2 · 1.8 s · sandboxed")).toBeVisible();
  expect(screen.getByText("result unknown")).toBeVisible();
});

test("a command says where it ran, and one that nobody answered is not called denied", async () => {
  const end = { type: "exited", code: 0 } as const;
  await launchThread(
    items(
      tool(command({ end, confinement: "unsandboxed" })),
      tool(command({ end, confinement: "partlySandboxed" })),
      tool(command({}), "unanswered"),
    ),
  );
  expect(transcript()).toHaveTextContent(
    /exit 0 · not sandboxed.*exit 0 · partly sandboxed.*unanswered.*Nobody answered/,
  );
  expect(transcript()).not.toHaveTextContent("denied");
});

test("only the latest ending can be tried again", async () => {
  const failed = {
    type: "runEnded",
    reason: "failed",
    error: error("wrongKey", "Bad key."),
    budget: null,
    durationMs: 1,
  } as const;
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
  engine.snapshots.watch_overview = () => ({ projects: [PROJECT], threads: [row("t1")], partial: false, launch: null });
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

test("a compaction is a divider that opens into its summary, and the engine's own moves are said", async () => {
  const { user } = await launchThread(
    items(
      { type: "compacted", summary: "We fixed **tax**.", tokensBefore: 182_400, tokensAfter: 9100 },
      { type: "fellBack", from: "a/big", to: "b/small" },
      { type: "nudged" },
    ),
    { row: row("t1", { state: "working", activity: { kind: "compacting", subject: null } }) },
  );
  expect(screen.queryByText("tax")).toBeNull();
  await user.click(button("Compacted · 182K → 9.1K tokens"));
  expect(screen.getByText("tax")).toBeVisible();
  expect(screen.getByText("a/big was overloaded, so this thread moved to b/small.")).toBeVisible();
  expect(screen.getByText(/was repeating itself/)).toBeVisible();
  expect(screen.getAllByText("Compacting the context")).toHaveLength(2);
});

test("a patch shows each file's diff, in the transcript and in its approval", async () => {
  const files: FileEdit[] = [
    { path: "new.py", renamedFrom: "old.py", change: "renamed", diff: diff("-one", "+two\u202e") },
    { path: "gone.py", renamedFrom: null, change: "deleted", diff: null },
  ];
  const { engine, user } = await launchThread(items(tool({ type: "patch", files })), {
    request: request("r1", { type: "patch", files }),
  });
  await user.click(button("Changes to 2 files"));
  expect(within(transcript()).getByText("Renamed from old.py")).toBeVisible();
  expect(
    within(transcript())
      .getAllByRole("link")
      .map((link) => link.textContent),
  ).toEqual(["new.py"]);
  expect(screen.getByRole("region", { name: "Change these 2 files?" })).toHaveTextContent(
    /twoU\+202E.*gone.pydeleted.*invisible/,
  );
  await user.click(await enabledButton("Allow once"));
  expect(engine.inputs("answer_request")).toEqual([{ request: "r1", answer: { type: "allow" } }]);
});

test("lookups fold in with reads, and the user's own command is marked and open", async () => {
  const { user } = await launchThread(
    items(
      tool({ type: "read", path: "a.py", lines: 1 }),
      tool({ type: "lookup", kind: "tools", subject: "notebook" }),
      tool(command({ output: "clean" }), "succeeded", { byUser: true }),
    ),
  );
  await user.click(button("Read 1 file, made 1 lookup"));
  expect(screen.getByText("Find tools").parentElement).toHaveTextContent("notebook");
  expect(screen.getByText("Run by you")).toBeVisible();
  expect(screen.getByText("clean")).toBeVisible();
});

test("a message's mention opens its file at the line, and its image enlarges", async () => {
  const mentions = [
    { path: "a.py", firstLine: 2, lastLine: 3 },
    { path: "src/", firstLine: null, lastLine: null },
  ];
  const { engine, user } = await launchThread(
    items({ type: "user", text: "", images: [{ id: "AAAA", width: 8, height: 6 }], mentions }),
  );
  engine.handlers.read_file = () => ({ lines: ["one", "two"], omittedLines: 0, version: null });
  expect(screen.queryByRole("link", { name: "src/" })).toBeNull();
  await user.click(screen.getByRole("link", { name: "a.py#L2-3" }));
  expect((await screen.findByText("two")).closest("[aria-current=true]")).not.toBeNull();
  await user.keyboard("{Escape}");
  await user.click(button("Enlarge image 1"));
  expect(await screen.findByRole("img", { name: "Image" })).toHaveAttribute("src", "data:image/png;base64,AAAA");
});

test("long output is read on demand, one page at a time", async () => {
  const [pageBytes, keptBytes] = [50_000, 30_000_000];
  const artifact = { id: "a1", bytes: 2 * keptBytes };
  const { engine, user } = await launchThread(items(tool(command({}), "succeeded", { artifact })));
  engine.handlers.read_artifact = ({ offset }) => ({
    text: `\x1b[31mfrom ${offset}`,
    next: offset + pageBytes < keptBytes ? offset + pageBytes : null,
    keptBytes,
  });
  expect(engine.inputs("read_artifact")).toEqual([]);
  await user.click(button("Show all output"));
  expect(await screen.findByText("from 0")).toHaveStyle({ color: "var(--ansi-1)" });
  expect(screen.getByText("28.7 MB of 57.3 MB was kept")).toBeVisible();
  await user.click(button("Next page"));
  await screen.findByText("from 50000");
  expect(screen.queryByText("from 0")).toBeNull();
  await user.click(button("Previous page"));
  await screen.findByText("from 0");
  await user.click(button("Jump to end"));
  await waitFor(() => expect(button("Next page")).toHaveAttribute("aria-disabled", "true"));
  expect(engine.inputs("read_artifact").length).toBeLessThan(8);

  engine.handlers.read_artifact = () => Promise.reject(error("notFound", "That output is gone."));
  await user.click(button("Jump to start"));
  expect(await screen.findByText("That output is gone.")).toBeVisible();
});

test("a run that made no progress says so and can go on", async () => {
  const { engine, user } = await launchThread(
    items({ type: "runEnded", reason: "noProgress", error: null, budget: null, durationMs: 1 }),
  );
  expect(screen.getByText("Stopped: the agent was making no progress.")).toBeVisible();
  await user.click(button("Continue"));
  expect(engine.inputs("resume_thread")).toEqual([{ thread: "t1" }]);
});

test("the wait before a retry counts down", async () => {
  const { engine } = await launchThread([]);
  const retry = { attempt: 2, maxAttempts: 5, resumesAt: Date.now() + 2900, reason: "Overloaded" };
  patch(engine, { status: status(row("t1", { state: "working" }), { retry }) });
  expect(screen.getByText("Trying again in 3 s · attempt 2 of 5")).toBeVisible();
  expect(await screen.findByText(/Trying again in [12] s/)).toBeVisible();
});

test("what a previewed page said is quoted as text, and a block of another shape stays as it is", async () => {
  const block = (json: string) => `Fix it\n<from-the-page>\n${json}\n</from-the-page>`;
  const page = "http://localhost:3000/";
  const blocks = [
    JSON.stringify({ page, selector: 'a[id="x"]' }, null, 2),
    JSON.stringify({ page, errors: ["<b>no</b>", `at ${SPANS.workspace}/a.js`] }),
    JSON.stringify({ page, selector: "a", more: "unseen" }),
    JSON.stringify({ page, errors: [{}] }),
    "{",
  ];
  await launchThread(
    items(...blocks.map((json) => ({ type: "user" as const, text: block(json), images: [], mentions: [] }))),
  );
  const quotes = [...transcript().querySelectorAll("blockquote")];
  expect(quotes.map((quote) => quote.textContent)).toEqual([
    `${page}\na[id="x"]`,
    `${page}\n<b>no</b>\nat ‹workspace›/a.js`,
  ]);
  expect(quotes[1]?.querySelector(".chip")).toBeVisible();
  expect(screen.getAllByText(/<from-the-page>/)).toHaveLength(3);
});
