import { act, fireEvent, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import { LIMITS } from "../src/generated/api";
import { FakeEngine, later } from "./support/FakeEngine";
import { button, launch, launchThread, messageBox } from "./support/launch";
import { error, provider, row, UNKNOWN_FACTS } from "./support/views";

const NEW_SLOT = { type: "newThread", project: "p1" };
const working = row("t1", { state: "working" });

test("Enter starts a thread and Shift+Enter breaks the line, in a box that is never replaced", async () => {
  const { engine, user } = await launch();
  const box = messageBox();
  await user.keyboard("one{Shift>}{Enter}{/Shift}two{Enter}");
  await waitFor(() => expect(engine.watching("watch_thread")).toEqual([{ thread: "new" }]));
  expect(engine.inputs("start_thread")).toEqual([
    {
      project: "p1",
      text: "one\ntwo",
      kind: "prompt",
      images: [],
      model: "anthropic/claude",
      effort: null,
      mode: "ask",
      confirmed: false,
    },
  ]);
  expect(messageBox()).toBe(box);
  expect(box).toHaveValue("");
  expect(box).toHaveFocus();
  await waitFor(() => expect(engine.inputs("save_draft").at(-1)).toEqual({ slot: NEW_SLOT, text: "" }));
});

test("the Enter that confirms input-method text does not send, and the next one does", async () => {
  const { engine, user } = await launch();
  await user.keyboard("直して");
  fireEvent.keyDown(messageBox(), { key: "Enter", keyCode: 229 });
  fireEvent.keyDown(messageBox(), { key: "Enter", isComposing: true });
  expect(engine.inputs("start_thread")).toEqual([]);
  await user.keyboard("{Enter}");
  expect(engine.inputs("start_thread")).toHaveLength(1);
});

test("an empty or over-long message gets a hint and is not sent", async () => {
  const { engine, user } = await launch();
  await user.click(button("Send"));
  expect(screen.getByRole("alert")).toHaveTextContent("Type a message first.");
  fireEvent.change(messageBox(), { target: { value: "é".repeat(LIMITS.messageBytes / 2 + 1) } });
  await user.click(button("Send"));
  expect(screen.getByRole("alert")).toHaveTextContent("the limit is 1 MB");
  expect(engine.inputs("start_thread")).toEqual([]);
});

test("a refused message stays in the box, with a way to Settings", async () => {
  const { engine, user } = await launch();
  engine.handlers.start_thread = () => Promise.reject(error("missingKey", "There is no key.", "Add one."));
  await user.keyboard("Fix it{Enter}");
  expect(await screen.findByRole("alert")).toHaveTextContent("There is no key.Add one.");
  expect(messageBox()).toHaveValue("Fix it");
  expect(button("Open Settings")).toBeVisible();
});

test("text typed while a thread starts moves into that thread, and a second Enter starts nothing", async () => {
  const { engine, user } = await launch();
  const started = later<string>();
  engine.handlers.start_thread = () => started.promise;
  await user.keyboard("first{Enter}{Enter} and more");
  await act(async () => started.resolve("t9"));
  expect(engine.inputs("start_thread")).toHaveLength(1);
  expect(messageBox()).toHaveValue("and more");
  await waitFor(() =>
    expect(engine.inputs("save_draft")).toContainEqual({ slot: { type: "thread", thread: "t9" }, text: "and more" }),
  );
});

test("a draft that loads late joins what was typed meanwhile, and is not saved over first", async () => {
  const engine = new FakeEngine();
  const stored = later<string>();
  engine.handlers.load_draft = () => stored.promise;
  const { user } = await launch(engine);
  await user.keyboard("typed");
  fireEvent.blur(messageBox());
  expect(engine.inputs("save_draft")).toEqual([]);
  await act(async () => stored.resolve("stored"));
  expect(messageBox()).toHaveValue("stored\ntyped");
});

test("a draft survives a switch of thread", async () => {
  const { engine, user } = await launchThread([]);
  await user.keyboard("half a thought{Control>}n{/Control}");
  expect(messageBox()).toHaveValue("");
  await waitFor(() => expect(engine.inputs("save_draft").at(-1)).toMatchObject({ text: "half a thought" }));
  await user.click(button(/^Thread: ?Title of t1/));
  expect(messageBox()).toHaveValue("half a thought");
});

test("Esc closes a menu without stopping the run, and then stops it", async () => {
  const { engine, user } = await launchThread([], { row: working });
  await user.click(button("Mode: Ask"));
  await screen.findByRole("menu");
  await user.keyboard("{Escape}");
  expect(screen.queryByRole("menu")).toBeNull();
  expect(engine.inputs("stop_thread")).toEqual([]);
  await user.keyboard("{Escape}");
  expect(engine.inputs("stop_thread")).toEqual([{ thread: "t1" }]);
});

test("providers are looked for only once the model menu is open", async () => {
  const { engine, user } = await launchThread([]);
  engine.handlers.list_providers = () => ({
    keychain: true,
    providers: [provider("ollama", { ready: true, models: ["qwen3"] })],
  });
  expect(engine.inputs("list_providers")).toEqual([]);
  await user.click(button(/^Model:/));
  await user.click(await screen.findByRole("menuitemradio", { name: "qwen3" }));
  expect(engine.inputs("set_model")).toEqual([{ thread: "t1", model: "ollama/qwen3" }]);
});

test("effort is chosen for a new thread, and changed in one that has started", async () => {
  const { engine, user } = await launch();
  await user.click(await screen.findByRole("button", { name: "Effort: Default" }));
  await user.click(await screen.findByRole("menuitemradio", { name: "High" }));
  await user.type(messageBox(), "Go{Enter}");
  expect(engine.inputs("start_thread")).toMatchObject([{ effort: "high" }]);
  await user.click(await screen.findByRole("button", { name: "Effort: Default" }));
  await user.click(await screen.findByRole("menuitemradio", { name: "Max" }));
  expect(engine.inputs("set_effort")).toEqual([{ thread: "new", effort: "max" }]);
});

test("a model that takes no effort is offered none", async () => {
  const engine = new FakeEngine();
  engine.handlers.model_info = () => ({ facts: UNKNOWN_FACTS, takesEffort: false, overridden: false });
  const { user } = await launchThread([], {}, engine);
  await user.keyboard("a");
  expect(engine.inputs("model_info")).toContainEqual({ model: "anthropic/claude" });
  expect(screen.queryByRole("button", { name: /^Effort/ })).toBeNull();
});
