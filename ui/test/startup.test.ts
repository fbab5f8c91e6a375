import { act, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { FakeEngine, PREFERENCES } from "./support/FakeEngine";
import { button, enabledButton, launch, launchThread } from "./support/launch";
import { error, PROJECT, provider, row } from "./support/views";

function withoutModel(keychain: boolean) {
  const engine = new FakeEngine();
  let defaultModel: string | null = null;
  let hasKey = false;
  engine.handlers.setup = () => ({ defaultModel, modelFromEnvironment: false, fallbackModels: [], version: "1" });
  engine.handlers.set_default_model = ({ model }) => {
    defaultModel = model;
    return null;
  };
  engine.handlers.paste_key = () => {
    hasKey = true;
    return null;
  };
  engine.handlers.list_providers = () => ({
    keychain,
    providers: [
      provider("anthropic", {
        ready: hasKey,
        key: hasKey ? "keychain" : "none",
        keyVariable: "ANTHROPIC_API_KEY",
        models: ["claude"],
      }),
    ],
  });
  return engine;
}

test("first start leads from a folder, a pasted key and a test to a new thread", async () => {
  const engine = withoutModel(true);
  engine.snapshots.watch_overview = () => ({ projects: [], threads: [], partial: false, launch: null });
  engine.handlers.pick_folder = () => {
    engine.push("watch_overview", { projects: [PROJECT], threads: [], partial: false, launch: null });
    return PROJECT.id;
  };
  const { user } = await launch(engine);
  await user.click(await screen.findByRole("button", { name: "Choose folder" }));
  expect(await screen.findByText("No key or local model was found")).toBeVisible();
  await user.click(button("Paste key from clipboard"));

  engine.handlers.test_model = () => Promise.reject(error("wrongKey", "The key was refused."));
  await user.click(await enabledButton("Test connection"));
  expect(await screen.findByRole("alert")).toHaveTextContent("The key was refused.");
  expect(engine.inputs("set_default_model")).toEqual([]);

  engine.handlers.test_model = () => ({ durationMs: 400 });
  await user.click(button("Test connection"));
  expect(await screen.findByRole("textbox", { name: "Message" })).toHaveFocus();
  expect(engine.inputs("set_default_model")).toEqual([{ model: "anthropic/claude" }]);
});

test("with no keychain, first start names the variable and offers no paste", async () => {
  await launch(withoutModel(false));
  expect(await screen.findByText(/no keychain.*ANTHROPIC_API_KEY/)).toBeVisible();
  expect(screen.queryByRole("button", { name: "Paste key from clipboard" })).toBeNull();
});

test("a folder on the command line opens a new thread there, once for each launch", async () => {
  const { engine, user } = await launchThread([]);
  const other = { ...PROJECT, id: "p2", workspace: "w2", name: "billing" };
  const overview = {
    projects: [other, PROJECT],
    threads: [row("t1")],
    partial: false,
    launch: { serial: 1, project: "p2", thread: null, error: null },
  };
  act(() => engine.push("watch_overview", overview));
  expect(screen.getByText("What should we do in billing?")).toBeVisible();
  await user.click(button(/^Thread:/));
  act(() => engine.push("watch_overview", { ...overview }));
  expect(screen.getByRole("heading", { level: 1 })).toHaveTextContent("Title of t1");
});

test("a launch that failed says why, and a saved thread that is gone gives a new one", async () => {
  const engine = new FakeEngine();
  const failed = {
    serial: 1,
    project: null,
    thread: null,
    error: error("folderMissing", "That folder does not exist."),
  };
  engine.handlers.load_preferences = () => ({ ...PREFERENCES, project: "p1", thread: "gone" });
  engine.snapshots.watch_overview = () => ({ projects: [PROJECT], threads: [], partial: false, launch: failed });
  await launch(engine);
  expect(screen.getByRole("alert")).toHaveTextContent("That folder does not exist.");
  expect(screen.getByRole("heading", { level: 1 })).toHaveTextContent("New thread");
});

test("a start that fails can be tried again", async () => {
  const engine = new FakeEngine();
  const { setup } = engine.handlers;
  engine.handlers.setup = () => Promise.reject(error("settings", "settings.json:3 is wrong."));
  const { user } = await launch(engine);
  expect(screen.getByText("settings.json:3 is wrong.")).toBeVisible();
  engine.handlers.setup = setup;
  await user.click(button("Try again"));
  expect(await screen.findByRole("textbox", { name: "Message" })).toBeVisible();
});

test("the theme applies at once and is saved", async () => {
  const { engine, user } = await launch();
  await user.click(button("Settings"));
  await user.click(await screen.findByRole("button", { name: "Dark" }));
  expect(document.documentElement.dataset.theme).toBe("dark");
  expect(engine.inputs("save_preferences").at(-1)).toMatchObject({ theme: "dark" });
});

test("the answers that come with the page are not asked for again, and the overview is followed from them", async () => {
  const engine = new FakeEngine();
  const overview = { projects: [PROJECT], threads: [], partial: false, launch: null };
  engine.snapshots.watch_overview = () => ({ ...overview, threads: [row("t1", { title: "Begun since" })] });
  const setup = { defaultModel: "local/model", modelFromEnvironment: false, fallbackModels: [], version: "1" };
  await launch(engine, { preferences: { ...PREFERENCES, theme: "dark" }, setup, overview });
  expect(await screen.findByText("Begun since")).toBeVisible();
  expect(document.documentElement.dataset.theme).toBe("dark");
  expect([engine.inputs("setup"), engine.inputs("load_preferences")]).toEqual([[], []]);
});
