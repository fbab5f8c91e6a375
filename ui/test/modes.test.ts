import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Access, Protection } from "../src/generated/api";
import { FakeEngine, later } from "./support/FakeEngine";
import { button, choose, launch, launchThread, messageBox } from "./support/launch";
import { access, error, rule } from "./support/views";

const findButton = (name: string | RegExp) => screen.findByRole("button", { name });

function machine(kind: Protection["kind"], problem: string | null = null) {
  const engine = new FakeEngine();
  engine.handlers.protection = () => ({ kind, problem });
  return engine;
}

test("five modes are offered, and Full is sent only once it is confirmed", async () => {
  const { engine, user } = await launchThread([]);
  await user.click(button("Mode: Ask"));
  expect(await screen.findAllByRole("menuitemradio")).toHaveLength(5);
  await user.click(screen.getByRole("menuitemradio", { name: /^Plan/ }));
  await choose(user, "Mode: Ask", /^Full/);
  const dialog = await screen.findByRole("dialog", { name: "Switch to Full mode?" });
  expect(dialog).toHaveTextContent(/Ports are shared.*lapses when Treadle quits/);
  expect(engine.inputs("set_mode")).toEqual([{ thread: "t1", mode: "plan", confirmed: false }]);
  await user.click(button("Use Full mode"));
  expect(engine.inputs("set_mode").at(-1)).toEqual({ thread: "t1", mode: "full", confirmed: true });
});

test("Full holds for one new thread, and a second Enter does not confirm it", async () => {
  const { engine, user } = await launch();
  await user.keyboard("/mode full{Enter}");
  const dialog = await screen.findByRole("dialog", { name: "Switch to Full mode?" });
  await waitFor(() => expect(dialog).toHaveFocus());
  await user.keyboard("{Enter}");
  await user.click(button("Use Full mode"));
  await findButton("Protection: Not sandboxed");
  await user.type(messageBox(), "One{Enter}");
  await user.keyboard("{Control>}n{/Control}Two{Enter}");
  expect(engine.inputs("start_thread")).toMatchObject([
    { mode: "full", confirmed: true },
    { mode: "ask", confirmed: false },
  ]);
  expect(JSON.stringify(engine.inputs("save_preferences"))).not.toContain("full");
});

test("a locked Full mode says why, however it is asked for", async () => {
  const { engine, user } = await launchThread([], {}, new FakeEngine().withAccess({ locks: ["fullMode"] }));
  await user.click(button("Mode: Ask"));
  const full = await screen.findByRole("menuitemradio", { name: /^Full.*administrator/ });
  expect(full).toHaveAttribute("aria-disabled", "true");
  await user.keyboard("{Escape}");
  await user.type(messageBox(), "/mode full{Enter}");
  await screen.findByText("Your administrator has turned off Full mode.");
  expect(screen.queryByRole("dialog")).toBeNull();
  expect(engine.inputs("set_mode")).toEqual([]);
});

test("a mode is chosen by a slash command or in the palette", async () => {
  const { engine, user } = await launchThread([]);
  await user.keyboard("/mode{Enter}");
  expect(screen.getAllByRole("option")).toHaveLength(5);
  await user.keyboard("acc{Enter}{Enter}/mode fast{Enter}");
  expect(screen.getByRole("alert")).toHaveTextContent("plan, ask, accept-edits, auto, full");
  await user.keyboard("{Control>}k{/Control}");
  await user.click(await screen.findByRole("option", { name: /^Mode: Auto/ }));
  expect(engine.inputs("set_mode")).toMatchObject([{ mode: "acceptEdits" }, { mode: "auto" }]);
  expect(engine.inputs("send_message")).toEqual([]);
});

test("nothing is called sandboxed before the engine has said so", async () => {
  const engine = new FakeEngine();
  const trial = later<Protection>();
  engine.handlers.protection = () => trial.promise;
  await launch(engine);
  await findButton("Protection: Checking…");
  trial.resolve({ kind: "bubblewrap", problem: null });
  await findButton("Protection: Sandboxed");
});

test("under Landlock alone, the popover says what is weaker and why, and leads to Settings", async () => {
  const engine = machine("landlock", "User namespaces are blocked.");
  const { user } = await launch(engine.withAccess({ rules: [rule("unsandboxed", "docker:*")] }));
  await user.click(await findButton("Protection: Partly sandboxed"));
  const popover = await screen.findByRole("dialog", { name: "Protection" });
  expect(within(popover).getByRole("list", { name: "Weaker" })).toHaveTextContent(/\.git included.*1 rule lets/);
  expect(popover).toHaveTextContent("User namespaces are blocked.");
  await user.click(button("Sandbox settings"));
  await screen.findByRole("tab", { name: "Sandbox", selected: true });
});

test.each([
  ["No sandbox works", machine("none")],
  ["turned off", new FakeEngine().withAccess({ safety: { ...access().safety, sandbox: false } })],
])("with no sandbox, Auto is said to ask: %s", async (why, engine) => {
  const { user } = await launch(engine);
  await choose(user, "Mode: Ask", /^Auto.*commands ask/);
  await user.click(button("Protection: Not sandboxed"));
  const popover = await screen.findByRole("dialog", { name: "Protection" });
  expect(popover).toHaveTextContent(why);
  expect(popover).toHaveTextContent("Commands ask first, also in Auto mode.");
});

test("a failed trial is unknown, and safe mode is marked", async () => {
  const engine = new FakeEngine().withAccess({ safeMode: true });
  engine.handlers.protection = () => Promise.reject(error("internal", "The trial crashed."));
  const { user } = await launch(engine);
  await screen.findByText("Safe mode");
  await user.click(await findButton("Protection: Unknown"));
  expect(await screen.findByRole("alert")).toHaveTextContent("The trial crashed.");
});

test("a new thread takes the project's model, also when sent at once, unless one was picked", async () => {
  const engine = new FakeEngine();
  const slow = later<Access>();
  engine.handlers.access = () => slow.promise;
  const { user } = await launch(engine);
  await user.keyboard("One{Enter}");
  slow.resolve(access({ model: "ollama/qwen3" }));
  await screen.findByRole("region", { name: "Transcript" });
  await user.keyboard("{Control>}n{/Control}");
  await user.click(await findButton("Model: ollama/qwen3"));
  await user.click(await screen.findByRole("menuitem", { name: "Another model…" }));
  await user.clear(await screen.findByRole("textbox", { name: "Provider and model" }));
  await user.keyboard("openai/gpt{Enter}");
  await user.type(await screen.findByRole("textbox", { name: "Message" }), "Two{Enter}");
  expect(engine.inputs("start_thread")).toMatchObject([{ model: "ollama/qwen3" }, { model: "openai/gpt" }]);
});

test("a folder is added from the menu, the palette or a command, and removed by its chip", async () => {
  const { engine, user } = await launchThread([], { folders: [{ id: "f1", name: "shared" }] });
  await user.keyboard("/add-dir{Enter}");
  await user.click(button("Thread actions"));
  await user.click(await screen.findByRole("menuitem", { name: "Add folder…" }));
  await user.keyboard("{Control>}k{/Control}");
  await user.click(await screen.findByRole("option", { name: "Add folder…" }));
  expect(engine.inputs("add_folder")).toEqual(Array(3).fill({ thread: "t1" }));
  await user.dblClick(await findButton("Remove the folder shared from this thread"));
  expect(engine.inputs("remove_folder")).toEqual([{ thread: "t1", folder: "f1" }]);
});
