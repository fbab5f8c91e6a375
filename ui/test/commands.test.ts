import { act, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { button, launch, launchThread, messageBox } from "./support/launch";
import { error, row } from "./support/views";

test("a slash lists the commands, and a path is an ordinary message", async () => {
  const { engine, user } = await launchThread([]);
  await user.keyboard("/");
  expect(screen.getAllByRole("option")).toHaveLength(16);
  await user.keyboard("co{Enter}the plan{Enter}");
  await user.keyboard("/compact{Enter}");
  await user.keyboard("/export/data is full{Enter}");
  await user.keyboard("/export json{Enter}");
  expect(engine.inputs("send_message")).toMatchObject([
    { kind: "compact", text: "the plan" },
    { kind: "compact", text: "" },
    { kind: "prompt", text: "/export/data is full" },
  ]);
  expect(engine.inputs("export_thread")).toEqual([{ thread: "t1", format: "json" }]);
});

test("a command that needs a thread stays in the box of a new one, but a shell command starts it", async () => {
  const { engine, user } = await launch();
  await user.keyboard("/recap{Enter}");
  expect(screen.getByRole("alert")).toHaveTextContent("a thread that has started");
  await user.clear(messageBox());
  await user.keyboard("!git status");
  expect(screen.getByText("Shell command")).toBeVisible();
  await user.click(button("Run"));
  expect(engine.inputs("start_thread")).toMatchObject([{ kind: "shell", text: "git status" }]);
});

test("a side question is asked once, whatever is redrawn or lost, and the thread never gets it", async () => {
  const { engine, user } = await launchThread([], { row: row("t1", { state: "working" }) });
  await user.keyboard("/btw why?{Enter}");
  expect(await screen.findByRole("region", { name: "Side question" })).toHaveTextContent("The agent will not see this");
  act(() => engine.push("ask_aside", { text: "**Because**", done: false, error: null }, 3));
  await user.keyboard("{Control>}n{/Control}");
  await user.click(button(/^Thread:/));
  expect(await screen.findByText("Because")).toBeVisible();
  expect(engine.inputs("ask_aside")).toEqual([{ thread: "t1", question: "why?" }]);

  await user.keyboard("{Escape}");
  expect(screen.queryByText("Because")).toBeNull();
  expect([...engine.watching("ask_aside"), ...engine.inputs("send_message"), ...engine.inputs("stop_thread")]).toEqual(
    [],
  );
});

test("a recap that fails is asked again only on request", async () => {
  const { engine, user } = await launchThread([]);
  engine.snapshots.ask_aside = () => ({ text: "", done: true, error: error("provider", "Overloaded.") });
  await user.keyboard("/recap{Enter}");
  expect(await screen.findByRole("alert")).toHaveTextContent("Overloaded.");
  expect(engine.inputs("ask_aside")).toEqual([{ thread: "t1", question: null }]);
  await user.click(button("Try again"));
  expect(engine.inputs("ask_aside")).toHaveLength(2);
});

test("a thread is exported from either of its menus", async () => {
  const { engine, user } = await launchThread([]);
  engine.handlers.export_thread = ({ format }) => format === "json";
  await user.click(button("Thread actions"));
  await user.click(await screen.findByRole("menuitem", { name: "Export as Markdown" }));
  expect(screen.queryByText("The thread was exported.")).toBeNull();
  await user.click(button("Actions for thread Title of t1"));
  await user.click(await screen.findByRole("menuitem", { name: "Export as JSON" }));
  expect(await screen.findByText("The thread was exported.")).toBeVisible();
  expect(engine.inputs("export_thread")).toMatchObject([{ format: "markdown" }, { format: "json" }]);
});
