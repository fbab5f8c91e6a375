import { act, fireEvent, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Hit, ItemBody } from "../src/generated/api";
import { later } from "./support/FakeEngine";
import { launchThread, messageBox } from "./support/launch";
import { error, PROJECT, row, said, status, tool } from "./support/views";

const hit = (thread: string, item: string | null, word: string, more: Partial<Hit> = {}): Hit => ({
  thread,
  item,
  title: `Title of ${thread}`,
  projectName: "storefront",
  archived: false,
  excerpt: [
    { text: "about ", matched: false },
    { text: word, matched: true },
  ],
  ...more,
});

async function inPalette() {
  const app = await launchThread([]);
  await app.user.keyboard("{Control>}k{/Control}");
  const box = await screen.findByRole("combobox", { name: "Search threads and commands" });
  await waitFor(() => expect(box).toHaveFocus());
  return app;
}

test("commands are listed with their keys, found by their words and run by Enter", async () => {
  const { engine, user } = await inPalette();
  expect(screen.getByRole("option", { name: /^New thread/ })).toHaveTextContent("Ctrl N");
  await user.keyboard("as export{ArrowDown}{Enter}");
  expect(engine.inputs("export_thread")).toEqual([{ thread: "t1", format: "json" }]);
  await waitFor(() => expect(messageBox()).toHaveFocus());
});

test("typing is searched once it pauses, and a late reply is dropped", async () => {
  const { engine, user } = await inPalette();
  const slow = later<Hit[]>();
  engine.handlers.search = ({ query }) =>
    query === "tax" ? slow.promise : [hit("t1", "2-0", "taxi", { archived: true })];
  const box = screen.getByRole("combobox");
  for (const value of ["t", "ta", "tax"]) fireEvent.change(box, { target: { value } });
  await waitFor(() => expect(engine.inputs("search")).toEqual([{ query: "tax" }]));
  await user.keyboard("i");
  expect((await screen.findByText("taxi")).tagName).toBe("MARK");
  await act(async () => slow.resolve([hit("t1", "1-0", "late")]));
  expect(screen.getByRole("option")).toHaveTextContent(/Archived.*about taxi/);
});

test("a title is listed once, and nothing or a failure is said", async () => {
  const { engine, user } = await inPalette();
  engine.handlers.search = () => [hit("t1", null, "title"), hit("closed", null, "title")];
  await user.keyboard("title");
  await waitFor(() => expect(screen.getAllByRole("option")).toHaveLength(2));
  engine.handlers.search = () => [];
  await user.keyboard("x");
  await screen.findByText("Nothing matches");
  engine.handlers.search = () => Promise.reject(error("storage", "The index is damaged."));
  await user.keyboard("x");
  expect(await screen.findByRole("alert")).toHaveTextContent("The index is damaged.");
});

test("a hit in an archived thread of a closed project is paged to, unfolded and marked", async () => {
  const { engine, user } = await inPalette();
  const old = row("old", { project: "p2", archived: true });
  const body = (seq: number): ItemBody =>
    seq === 2 ? tool({ type: "read", path: "tax.py", lines: 1 }) : said(`Item ${seq}`);
  const page = (seq: number) => ({ items: [{ id: `${seq}-0`, body: body(seq) }], hasOlder: seq > 1 });
  engine.handlers.search = () => [hit("old", "2-0", "tax")];
  engine.handlers.older_items = ({ before }) => page(Number.parseInt(before, 10) - 1);
  engine.snapshots.watch_thread = () => ({ type: "snapshot", status: status(old), page: page(5), position: null });
  await user.keyboard("tax");
  await user.click(await screen.findByRole("option", { name: /about/ }));
  expect(engine.inputs("reveal_thread")).toEqual([{ thread: "old" }]);
  act(() =>
    engine.push("watch_overview", {
      projects: [PROJECT, { ...PROJECT, id: "p2" }],
      threads: [old],
      partial: false,
      launch: null,
    }),
  );

  const path = await screen.findByRole("link", { name: "tax.py" });
  expect(path.closest("li")).toHaveAttribute("data-found");
  expect(screen.getByText("This thread is archived.")).toBeVisible();
  await waitFor(() => expect(document.querySelector("[data-found]")).toBeNull());
  expect(path).toBeVisible();
});
