import { act, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { ThreadRow } from "../src/generated/api";
import { FakeEngine, later } from "./support/FakeEngine";
import { button, launch, launchThread } from "./support/launch";
import { PROJECT, queued, row } from "./support/views";

function launchWith(...threads: ThreadRow[]) {
  const engine = new FakeEngine();
  engine.snapshots.watch_overview = () => ({ projects: [PROJECT], threads, partial: false, launch: null });
  return launch(engine);
}

const titles = () => screen.getAllByRole("button", { name: /^Thread:/ }).map(({ title }) => title);

test("only the open thread is subscribed", async () => {
  const { engine, user } = await launchWith(row("a"), row("b", { state: "needsInput" }), row("c"));
  await user.keyboard("{Control>}{Tab}{/Control}");
  await waitFor(() => expect(engine.watching("watch_thread")).toEqual([{ thread: "a" }]));
  await user.keyboard("{Control>}{Alt>}u{/Alt}{/Control}");
  await waitFor(() => expect(engine.watching("watch_thread")).toEqual([{ thread: "b" }]));
  expect(engine.inputs("save_preferences").at(-1)).toMatchObject({ project: "p1", thread: "b" });
});

test("a thousand threads put only a screenful of rows in the page", async () => {
  await launchWith(...Array.from({ length: 1000 }, (_, index) => row(`t${index}`)));
  expect(titles().length).toBeLessThan(40);
});

test("a new thread waits to appear while the pointer moves over the list", async () => {
  const { engine, user } = await launchWith(row("a"));
  const old = button(/^Thread:/);
  await user.hover(old);
  act(() =>
    engine.push("watch_overview", { projects: [PROJECT], threads: [row("b"), row("a")], partial: false, launch: null }),
  );
  expect(screen.queryByText("Title of b")).toBeNull();
  await user.unhover(old);
  await waitFor(() => expect(titles()).toEqual(["Title of b", "Title of a"]));
});

test("a thread is renamed in place, and Esc cancels", async () => {
  const { engine, user } = await launchWith(row("a"));
  await user.click(button("Actions for thread Title of a"));
  await user.click(await screen.findByRole("menuitem", { name: "Rename" }));
  await waitFor(() => expect(screen.getByRole("textbox", { name: "Thread title" })).toHaveFocus());
  await user.keyboard("Herons{Enter}");
  await user.keyboard("{F2}Nothing{Escape}");
  expect(engine.inputs("rename_thread")).toEqual([{ thread: "a", title: "Herons" }]);
});

test("archiving can be undone, and archived threads have a list of their own", async () => {
  const { engine, user } = await launchWith(row("a"), row("old", { archived: true }));
  await user.click(button("Actions for thread Title of a"));
  await user.click(await screen.findByRole("menuitem", { name: "Archive" }));
  await user.click(await screen.findByRole("button", { name: "Undo" }));
  expect(engine.inputs("archive_thread")).toEqual([true, false].map((archived) => ({ thread: "a", archived })));
  await user.click(button("Archived 1"));
  expect(titles()).toEqual(["Title of old"]);
});

test("a row shows its branch and its subagents, and that it is being archived", async () => {
  const activity = { kind: "delegating", subject: null } as const;
  const { engine, user } = await launchWith(
    row("a", { branch: "treadle/csv" }),
    row("b", { state: "working", activity, subagents: 2 }),
  );
  expect(button(/^Thread:.*Title of a/)).toHaveTextContent(/csv$/);
  expect(button(/^Thread:.*Title of b/)).toHaveTextContent("Waiting for 2 subagents");

  const archived = later<null>();
  engine.handlers.archive_thread = () => archived.promise;
  await user.click(button("Actions for thread Title of a"));
  await user.click(await screen.findByRole("menuitem", { name: "Archive" }));
  await screen.findByText("Archiving…");
  archived.resolve(null);
  await screen.findByText("Archived “Title of a”");
  expect(screen.queryByText("Archiving…")).toBeNull();
});

test("no title or queued message puts a look-alike ahead of Send, Stop or Review", async () => {
  await launchThread([], {
    row: row("t1", { title: "Review and Send", state: "stopped" }),
    queue: [queued("m", "Stop")],
  });
  const first = (name: string) =>
    screen
      .getAllByRole("button")
      .concat(screen.getAllByRole("tab"))
      .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1))
      .find((control) => [control.textContent, control.ariaLabel].some((text) => text?.trim().startsWith(name)));
  expect(first("Send")).toBe(button("Send"));
  expect(first("Stop")).toBeUndefined();
  expect(first("Review")).toBe(screen.getByRole("tab", { name: /^Review/ }));
});

test("a partial overview changes its rows and leaves the others in their order", async () => {
  const { engine } = await launchWith(row("a"), row("b"), row("c"));
  const threads = [row("b", { title: "Herons" })];
  act(() => engine.push("watch_overview", { projects: [PROJECT], threads, partial: true, launch: null }));
  await waitFor(() => expect(titles()).toEqual(["Title of a", "Herons", "Title of c"]));
});

test("a selection is archived at once, and Undo restores only those that went", async () => {
  const { engine, user } = await launchWith(...["a", "b", "c", "d", "e"].map((id) => row(id)));
  engine.handlers.archive_thread = ({ thread }) =>
    thread === "c" ? Promise.reject({ code: "busy", message: "It is still working.", hint: null }) : null;
  const thread = (id: string) => screen.getByTitle(`Title of ${id}`);
  await user.keyboard("{Control>}");
  await user.click(thread("a"));
  await user.keyboard("{/Control}{Shift>}");
  await user.click(thread("d"));
  await user.keyboard("{/Shift}{Control>}");
  await user.click(thread("b"));
  await user.keyboard("{/Control}");
  expect(screen.getByText("3 selected")).toBeVisible();
  expect(engine.watching("watch_thread")).toEqual([]);
  await user.click(button("Archive"));
  await screen.findByText("Archived 2 threads");
  expect(screen.getByText("It is still working.")).toBeVisible();
  await user.click(button("Undo"));
  const moves = () =>
    (engine.inputs("archive_thread") as { thread: string; archived: boolean }[]).map(
      ({ thread, archived }) => `${thread} ${archived}`,
    );
  await waitFor(() => expect(moves()).toEqual(["a true", "c true", "d true", "a false", "d false"]));
});

test("Esc clears a selection and stops no run, and Delete in a title being typed archives nothing", async () => {
  const { engine, user } = await launchWith(row("a", { state: "working" }), row("b"));
  await user.keyboard("{Control>}{Tab}{/Control}");
  await waitFor(() => expect(engine.watching("watch_thread")).toEqual([{ thread: "a" }]));
  screen.getByRole("button", { name: /^Thread:.*Title of a/ }).focus();
  await user.keyboard("{Shift>}{ArrowDown}{/Shift}");
  expect(screen.getByText("2 selected")).toBeVisible();
  await user.keyboard("{Tab}{Escape}{Shift>}{Tab}{/Shift}{F2}{Delete}{Escape}");
  expect(screen.queryByText("2 selected")).toBeNull();
  expect([engine.inputs("stop_thread"), engine.inputs("archive_thread")]).toEqual([[], []]);
});
