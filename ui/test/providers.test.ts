import { act, screen, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Provider, ProviderOptions } from "../src/generated/api";
import { button, field, fill, launch, launchThread, openSettings } from "./support/launch";
import { error, provider, UNKNOWN_FACTS } from "./support/views";

const OPTIONS: ProviderOptions = {
  protocol: "chat",
  timeoutSeconds: 300,
  headerNames: [],
  keyCommand: null,
  allowsHttp: false,
};
const compatible = provider("compatible", { kind: "server", options: OPTIONS });

async function withProviders(...providers: Provider[]) {
  const app = await launch();
  app.engine.handlers.list_providers = () => ({ providers: [...providers], keychain: true });
  await openSettings(app.user, "Providers");
  await screen.findByRole("group", { name: "Provider" });
  return app;
}

const tiles = () =>
  within(screen.getByRole("group", { name: "Provider" }))
    .getAllByRole("button")
    .map((tile) => tile.querySelector("strong")?.textContent);

test("presets that are not ready wait behind More providers", async () => {
  const { user } = await withProviders(
    provider("google"),
    provider("groq", { kind: "preset" }),
    provider("xai", { kind: "preset", ready: true }),
    provider("azure", { kind: "server", options: OPTIONS }),
    compatible,
  );
  expect(tiles()).toEqual(["google", "xai", "Other server", "More providers"]);
  await user.click(button(/^More providers/));
  expect(tiles()).toEqual(["google", "xai", "Other server", "groq", "azure", "Add a provider"]);
  expect(button(/^groq /)).toHaveFocus();
});

test("another server needs only its address", async () => {
  const { engine, user } = await withProviders(compatible);
  expect(screen.queryByRole("textbox", { name: "Key command" })).toBeNull();
  await fill(user, "Server URL", "http://localhost:8000/v1");
  await user.click(button("Save URL"));
  expect(engine.inputs("save_provider")).toEqual([
    {
      provider: "compatible",
      url: "http://localhost:8000/v1",
      protocol: "chat",
      timeoutSeconds: null,
      headers: null,
      keyCommand: null,
      allowsHttp: false,
    },
  ]);
});

test("a custom provider is added under a free name, and a refusal keeps the form", async () => {
  const { engine, user } = await withProviders(compatible);
  await user.click(button(/^More providers/));
  await user.click(button(/^Add a provider/));
  await fill(user, "Provider name", "compatible");
  await user.click(button("Save provider"));
  expect(screen.getByRole("alert")).toHaveTextContent("already a provider called compatible");

  await user.click(button("Responses"));
  await user.click(button("Advanced"));
  await user.click(button("Add header"));
  const typed = {
    "Provider name": "lab",
    "Server URL": "http://lab.test/v1",
    "Timeout in seconds": "90",
    "Key command": "pass lab",
    "Name of header 1": "X-Team",
    "Value of header 1": "red",
  };
  for (const [name, text] of Object.entries(typed)) await fill(user, name, text);
  await user.click(screen.getByRole("checkbox", { name: "Allow plain HTTP" }));
  expect(screen.getByText(/anyone on the network/)).toBeVisible();
  engine.handlers.save_provider = () => Promise.reject(error("settings", "The settings are read-only."));
  await user.click(button("Save provider"));
  expect(await screen.findByRole("alert")).toHaveTextContent("read-only");
  expect(await field("Value of header 1")).toHaveValue("red");
  expect(engine.inputs("save_provider")).toEqual([
    {
      provider: "lab",
      url: "http://lab.test/v1",
      protocol: "responses",
      timeoutSeconds: 90,
      headers: [{ name: "X-Team", value: "red" }],
      keyCommand: "pass lab",
      allowsHttp: true,
    },
  ]);
});

test("saved headers are kept unless they are replaced, and removing a provider asks first", async () => {
  const { engine, user } = await withProviders(
    provider("lab", { kind: "custom", address: "https://lab.test", options: { ...OPTIONS, headerNames: ["X-Team"] } }),
  );
  await user.click(button("Advanced"));
  await user.click(button("Save provider"));
  await user.click(button("Replace headers"));
  expect(await field("Value of header 1")).toHaveValue("");
  await user.click(button("Save provider"));
  expect(screen.getByRole("alert")).toHaveTextContent("needs a name and a value");
  await user.click(button("Remove header 1"));
  await user.click(button("Save provider"));
  expect(engine.inputs("save_provider")).toMatchObject([{ headers: null, timeoutSeconds: 300 }, { headers: [] }]);

  await user.click(button("Remove provider"));
  expect(engine.inputs("remove_provider")).toEqual([]);
  await user.click(button("Remove"));
  expect(engine.inputs("remove_provider")).toEqual([{ provider: "lab" }]);
});

test("a model is downloaded once for each press, with progress and Cancel, and is then listed", async () => {
  const { engine, user } = await withProviders(provider("ollama", { kind: "local", pullOffer: "qwen3" }));
  await user.click(button("Download"));
  act(() =>
    engine.push("pull_model", { type: "working", status: "pulling", completedBytes: 2 ** 30, totalBytes: 2 ** 32 }, 2),
  );
  expect(screen.getByRole("progressbar", { name: "Downloading qwen3" })).toHaveAttribute("aria-valuenow", "25");
  await user.click(button("Cancel download"));
  expect(engine.watching("pull_model")).toEqual([]);

  await fill(user, "Model to download", "tiny");
  await user.click(button("Download"));
  engine.handlers.list_providers = () => ({
    keychain: true,
    providers: [provider("ollama", { kind: "local", ready: true, models: ["tiny"] })],
  });
  act(() => engine.push("pull_model", { type: "done" }));
  expect(await field("Model name")).toHaveValue("tiny");
  expect(engine.inputs("pull_model")).toEqual([{ model: "ollama/qwen3" }, { model: "ollama/tiny" }]);
});

test("fallback models are added, ordered and removed", async () => {
  const { engine, user } = await launch();
  engine.handlers.set_fallbacks = ({ models }) => {
    engine.handlers.setup = () => ({
      defaultModel: "a/a",
      modelFromEnvironment: false,
      fallbackModels: models,
      version: "1",
    });
    return null;
  };
  await openSettings(user, "Models");
  for (const model of ["nonsense", "b/b", "c/c", "b/b"]) {
    await fill(user, "Fallback model", model);
    await user.click(button("Add fallback"));
  }
  expect(screen.getByRole("alert")).toHaveTextContent("already in the list");
  await user.click(button("Move c/c up"));
  await user.click(button("Remove b/b"));
  expect(engine.inputs("set_fallbacks")).toEqual(
    [["b/b"], ["b/b", "c/c"], ["c/c", "b/b"], ["c/c"]].map((models) => ({ models })),
  );
});

test("a missing price leads to the model's details, which are overridden and reset", async () => {
  const { engine, user } = await launch();
  engine.handlers.start_thread = () => Promise.reject(error("noPrice", "No price is known."));
  engine.handlers.save_model_facts = ({ facts }) => {
    engine.handlers.model_info = () => ({
      facts: facts ?? UNKNOWN_FACTS,
      takesEffort: true,
      overridden: facts !== null,
    });
    return null;
  };
  await user.keyboard("Go{Enter}");
  await user.click(await screen.findByRole("button", { name: "Set prices" }));
  await fill(user, "Context window", "128k");
  await fill(user, "Input price", "0.15");
  await user.click(button("Save details"));
  expect(await field("Output price")).toBeInvalid();
  await fill(user, "Output price", "0");
  await user.click(button("Save details"));
  await user.click(await screen.findByRole("button", { name: "Reset to the catalogue" }));
  const prices = { inputMicros: 150_000, outputMicros: 0, cacheReadMicros: 150_000, cacheWriteMicros: 150_000 };
  expect(engine.inputs("save_model_facts")).toEqual([
    { model: "anthropic/claude", facts: { ...UNKNOWN_FACTS, contextWindow: 128_000, prices } },
    { model: "anthropic/claude", facts: null },
  ]);
  await screen.findByText("Not in the catalogue");
});

test("the model menu leads to the details too", async () => {
  const { user } = await launchThread([], { model: "groq/llama" });
  await user.click(button(/^Model:/));
  await user.click(await screen.findByRole("menuitem", { name: "Model details…" }));
  expect(await screen.findByRole("dialog", { name: "Model details" })).toBeVisible();
  expect(await screen.findByText("groq/llama")).toBeVisible();
});
