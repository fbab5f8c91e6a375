import { act, screen, waitFor, within } from "@testing-library/react";
import { beforeEach, expect, test } from "vitest";
import type { Extension, ExtensionKind, Importable, PluginPreview } from "../src/generated/api";
import { FakeEngine } from "./support/FakeEngine";
import { button, enabledButton, field, fill, launch, openSettings } from "./support/launch";
import { error } from "./support/views";

const COMMIT = "a1".repeat(20);

beforeEach(() => window.localStorage.clear());

function extension(kind: ExtensionKind, name: string, more: Partial<Extension> = {}): Extension {
  const plain = { file: null, problem: null, tokens: null, tools: null, canRemove: false, isRemote: false };
  const source = { type: "user" } as const;
  return { id: `id:${name}`, kind, name, summary: "", source, status: "ready", canSwitch: true, ...plain, ...more };
}

function preview(more: Partial<PluginPreview> = {}): PluginPreview {
  return {
    id: "v1",
    name: "tidy",
    version: "1.0.0",
    description: "Formats files",
    commit: COMMIT,
    signature: { type: "unsigned" },
    parts: [{ kind: "hook", name: "PostToolUse", summary: "sh tidy.sh" }],
    files: 3,
    bytes: 2048,
    replaces: { type: "nothing" },
    ...more,
  };
}

async function openPage(page: string, extensions: Extension[] = [], engine = new FakeEngine()) {
  engine.snapshots.watch_extensions = () => extensions;
  const app = await launch(engine);
  await openSettings(app.user, "Extensions");
  await app.user.click(await screen.findByRole("tab", { name: page }));
  return app;
}

test("instructions show their cost, and only those that are ready count", async () => {
  const { engine, user } = await openPage("Instructions", [
    extension("instructions", "AGENTS.md", { tokens: 1200 }),
    extension("instructions", "CLAUDE.md", { tokens: 50, status: "off" }),
    extension("skill", "greet", { tokens: 9 }),
  ]);
  await screen.findByText("Those that are ready come to about 1,200 tokens.");
  expect(screen.getByRole("listitem", { name: "CLAUDE.md" })).toHaveTextContent(/Off.*about 50 tokens/);
  expect(screen.queryByText("greet")).toBeNull();
  await user.click(screen.getByRole("switch", { name: "Use CLAUDE.md" }));
  expect(engine.inputs("switch_extension")).toEqual([{ project: "p1", extension: "id:CLAUDE.md", on: true }]);
});

test("what is approved is the version that is shown, and a change is shown anew", async () => {
  const hook = extension("hook", "Stop", { status: "untrusted" });
  const { engine, user } = await openPage("Hooks", [hook]);
  engine.handlers.extension_detail = () => ({ text: "<b>one</b>\u202e", version: "1", log: [] });
  await user.click(await screen.findByRole("button", { name: "Review Stop" }));
  expect(await screen.findByRole("region", { name: "Content of Stop" })).toHaveTextContent("<b>one</b>U+202E");

  engine.handlers.trust_extension = () => Promise.reject(error("stale", "It has changed."));
  engine.handlers.extension_detail = () => ({ text: "two", version: "2", log: [] });
  await user.click(await enabledButton("Approve"));
  await screen.findByText("two");
  expect(screen.getByRole("alert")).toHaveTextContent("It has changed.");
  engine.handlers.trust_extension = () => null;
  await user.click(await enabledButton("Approve"));
  expect(engine.inputs("trust_extension")).toMatchObject([{ version: "1" }, { version: "2" }]);

  engine.handlers.extension_detail = () => ({ text: "two", version: null, log: [{ at: 0, text: "exit 0" }] });
  act(() => engine.push("watch_extensions", [{ ...hook, status: "ready" }]));
  expect(await screen.findByRole("region", { name: "Log of Stop" })).toHaveTextContent("exit 0");
  expect(screen.queryByRole("button", { name: "Approve" })).toBeNull();
});

test("a server that is refused stays in its fields", async () => {
  const { engine, user } = await openPage("MCP servers");
  await screen.findByText("No MCP servers");
  engine.handlers.add_extension = () => Promise.reject(error("invalidInput", "That name is taken."));
  await fill(user, "Name", "docs");
  await fill(user, "Command or address", " node docs.js ");
  await user.click(button("Add server"));
  await screen.findByText("That name is taken.");
  expect(engine.inputs("add_extension")).toEqual([{ type: "server", name: "docs", target: "node docs.js" }]);
  expect(await field("Name")).toHaveValue("docs");
  engine.handlers.add_extension = () => null;
  await user.click(button("Add server"));
  await waitFor(async () => expect(await field("Name")).toHaveValue(""));
});

test("a server is tested, signed in to, and removed only after a confirmation", async () => {
  const server = extension("server", "docs", { status: "needsSignIn", isRemote: true, canRemove: true });
  const { engine, user } = await openPage("MCP servers", [server]);
  engine.handlers.check_extension = () => Promise.reject(error("unreachable", "It did not answer."));
  await user.click(await screen.findByRole("button", { name: "Test docs" }));
  await screen.findByText("It did not answer.");
  await user.click(button("Sign in to docs"));
  await screen.findByText("You are signed in.");
  await user.click(button("Remove docs"));
  expect(engine.inputs("remove_extension")).toEqual([]);
  await user.click(await screen.findByRole("button", { name: "Remove" }));
  expect(engine.inputs("remove_extension")).toEqual([{ project: "p1", extension: "id:docs" }]);
});

test("a plugin from Git needs a whole hash, and its unknown publisher has to be trusted", async () => {
  const { engine, user } = await openPage("Plugins");
  engine.handlers.preview_plugin = () => preview({ signature: { type: "unknown", key: "S0VZ" } });
  await fill(user, "Git address", "https://git.example/tidy");
  await fill(user, "Commit hash", "a1a1a1a");
  await user.click(button("Preview from Git"));
  expect(screen.getByRole("alert")).toHaveTextContent("whole hash");
  await fill(user, "Commit hash", COMMIT);
  await user.click(button("Preview from Git"));

  const dialog = await screen.findByRole("dialog", { name: "Install tidy?" });
  expect(engine.inputs("preview_plugin")).toEqual([{ type: "git", url: "https://git.example/tidy", commit: COMMIT }]);
  expect(dialog).toHaveTextContent(/sh tidy\.sh.*Installing runs nothing/);
  await act(() => new Promise((armed) => setTimeout(armed, 400)));
  expect(button("Install")).toBeDisabled();
  await fill(user, "Name of this publisher", "Ada");
  await user.click(button("Trust publisher"));
  await user.click(await enabledButton("Install"));
  expect(engine.inputs("trust_publisher")).toEqual([{ name: "Ada", key: "S0VZ" }]);
  expect(engine.inputs("install_plugin")).toEqual([{ preview: "v1" }]);
  await waitFor(() => expect(dialog).not.toBeInTheDocument());
});

test("a plugin that is up to date is not installed again, and a marketplace is filtered", async () => {
  const engine = new FakeEngine();
  const plugins = ["lint", "deploy"].map((name) => ({ name, description: "" }));
  engine.handlers.plugin_sources = () => ({ marketplaces: [{ name: "shop", plugins, problem: null }], publishers: [] });
  engine.handlers.preview_plugin = ({ type }) => (type === "update" ? preview({ replaces: { type: "same" } }) : null);
  const { user } = await openPage("Plugins", [extension("plugin", "tidy", { canRemove: true })], engine);
  await user.click(await screen.findByRole("button", { name: "Update tidy" }));
  await screen.findByRole("dialog", { name: "tidy is up to date" });
  expect(screen.queryByRole("button", { name: "Install" })).toBeNull();
  await user.click(button("Done"));

  await user.click(await screen.findByRole("button", { name: "Browse shop" }));
  await fill(user, "Filter shop", "DEP");
  expect(screen.queryByText("lint")).toBeNull();
  await user.click(button("Install deploy"));
  expect(engine.inputs("preview_plugin").at(-1)).toEqual({
    type: "marketplace",
    marketplace: "shop",
    plugin: "deploy",
  });
});

function withImports() {
  const engine = new FakeEngine();
  const plain = { from: "claudeCode", kind: "allow", hasSecrets: false, problem: null } as const;
  const entries: Importable[] = [
    { ...plain, id: "a", text: "Bash(ls)" },
    { ...plain, id: "b", kind: "server", text: "docs", hasSecrets: true },
    { ...plain, id: "c", from: "codex", kind: "file", text: "config.toml", problem: "It is not TOML." },
  ];
  engine.handlers.preview_import = () => entries;
  return engine;
}

test("the offer leads to a checklist, and only what is ticked is imported", async () => {
  const { engine, user } = await launch(withImports());
  await user.click(await screen.findByRole("button", { name: "Import your settings from Claude Code" }));
  expect(await screen.findByRole("list", { name: "Claude Code" })).toHaveTextContent("system keychain");
  expect(within(screen.getByRole("list", { name: "Codex" })).getByRole("checkbox")).toBeDisabled();
  await user.click(screen.getByRole("checkbox", { name: "Bash(ls) Allow" }));
  await user.click(button("Import"));
  await screen.findByText("Imported 1 setting.");
  expect(engine.inputs("import_settings")).toEqual([{ items: ["b"] }]);
});

test("an offer that was dismissed is not made at the next start", async () => {
  const { user } = await launch(withImports());
  await user.click(await screen.findByRole("button", { name: "Dismiss the offer to import" }));
  const { engine } = await launch(withImports());
  expect(screen.queryByText(/Import your settings/)).toBeNull();
  expect(engine.inputs("preview_import")).toEqual([]);
});
