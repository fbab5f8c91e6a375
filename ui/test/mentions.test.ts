import { act, fireEvent, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { PathMatch } from "../src/generated/api";
import { later } from "./support/FakeEngine";
import { launchThread, messageBox } from "./support/launch";
import { row } from "./support/views";

const match = (path: string): PathMatch => ({
  path: [{ text: path, matched: true }],
  mention: path.includes(" ") ? `@"${path}"` : `@${path}`,
});

async function withFiles(...paths: string[]) {
  const app = await launchThread([], { row: row("t1", { state: "working" }) });
  app.engine.handlers.complete_path = ({ query }) =>
    paths.filter((path) => path.includes(query) && path !== query).map(match);
  return app;
}

test("a file is chosen by arrow and Enter, and a line range joins it and keeps the list closed", async () => {
  const { engine, user } = await withFiles("src/tax.ts", "test/tax.ts");
  await user.keyboard("see @tax");
  await screen.findByRole("option", { name: "test/tax.ts" });
  await user.keyboard("{ArrowDown}{Enter}");
  expect(messageBox()).toHaveValue("see @test/tax.ts ");
  await user.keyboard("#L5-10");
  expect(screen.queryByRole("listbox")).toBeNull();
  await user.keyboard(" now{Enter}");
  expect(engine.inputs("send_message")).toMatchObject([{ text: "see @test/tax.ts#L5-10 now" }]);
});

test("a folder goes on completing, also inside quotes", async () => {
  const { user } = await withFiles("my docs/", "my docs/a.md");
  await user.keyboard("@my");
  await user.click(await screen.findByRole("option", { name: "my docs/" }));
  await user.keyboard("a");
  await screen.findByRole("option", { name: "my docs/a.md" });
  await user.keyboard("{Tab}");
  await waitFor(() => expect(messageBox()).toHaveValue('@"my docs/a.md" '));
});

test("an address or a shell command opens no list", async () => {
  const { engine, user } = await withFiles("example.org");
  await user.keyboard("ann@example{Enter}!dig @example");
  expect(engine.inputs("complete_path")).toEqual([]);
});

test("an input method's Enter chooses nothing, and Esc closes the list without stopping the run", async () => {
  const { engine, user } = await withFiles("税.md");
  await user.keyboard("見て@税");
  await screen.findByRole("option");
  fireEvent.keyDown(messageBox(), { key: "Enter", keyCode: 229 });
  await user.keyboard("{Escape}");
  expect(messageBox()).toHaveValue("見て@税");
  expect(screen.queryByRole("listbox")).toBeNull();
  expect([...engine.inputs("stop_thread"), ...engine.inputs("send_message")]).toEqual([]);
});

test("Enter ahead of the list takes the best match for all that was typed", async () => {
  const { engine, user } = await launchThread([]);
  const slow = later<PathMatch[]>();
  engine.handlers.complete_path = ({ query }) => (query === "b" ? slow.promise : [match("a.ts")]);
  await user.keyboard("@");
  await screen.findByRole("option");
  await user.keyboard("b{Enter}");
  await act(async () => slow.resolve([match("b.ts")]));
  await waitFor(() => expect(messageBox()).toHaveValue("@b.ts "));
});

test("with no match the list says so, and Enter sends", async () => {
  const { engine, user } = await withFiles();
  await user.keyboard("ask @ann");
  await screen.findByText("No file or folder matches.");
  await user.keyboard("{Enter}");
  expect(engine.inputs("send_message")).toMatchObject([{ text: "ask @ann" }]);
});
