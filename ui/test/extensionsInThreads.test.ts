import { screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import { FakeEngine } from "./support/FakeEngine";
import { button, choose, launch, launchThread, messageBox } from "./support/launch";
import { items, provider, tool } from "./support/views";

const AGENTS = provider("agent", { kind: "agent", ready: true, models: ["claude-code", "mine"] });

test("skills are listed after a slash, afresh each time, and are sent as messages", async () => {
  const { engine, user } = await launchThread([]);
  const offer = (...names: string[]) => {
    engine.handlers.list_slash_commands = () => names.map((name) => ({ name, argument: "", description: "A skill" }));
  };
  offer("greet-all", "greet", "compact");
  await user.keyboard("a/b");
  expect(engine.inputs("list_slash_commands")).toEqual([]);
  await user.clear(messageBox());
  await user.keyboard("/");
  await waitFor(() => expect(screen.getAllByRole("option", { name: /A skill/ })).toHaveLength(2));
  await user.keyboard("greet{Enter}");
  expect(engine.inputs("send_message")).toMatchObject([{ kind: "prompt", text: "/greet" }]);

  offer("deploy");
  await user.keyboard("/d");
  await screen.findByRole("option", { name: /deploy/ });
  expect(engine.inputs("list_slash_commands")).toHaveLength(2);
});

test("/mcp opens the servers, also with no thread", async () => {
  const { user } = await launch();
  await user.keyboard("/mcp{Enter}");
  expect(await screen.findByRole("tab", { name: "MCP servers" })).toHaveAttribute("aria-selected", "true");
});

test("what extensions did stays text, and only a fetched page is a link", async () => {
  const given = [{ name: "body", value: "<i>hi</i>" }];
  const { engine, user } = await launchThread(
    items(
      { type: "loaded", kind: "skill", name: "greet", text: "Say hello" },
      { type: "loaded", kind: "diagnostics", name: "a.py", text: "1: undefined name" },
      { type: "notice", text: "A hook timed out." },
      tool({ type: "use", kind: "server", title: "docs · find", arguments: given, result: "**one**", image: null }),
      tool({ type: "fetch", url: "https://a.example", source: { title: "Guide", url: "https://b.example" } }),
      tool({ type: "fetch", url: "https://c.example", source: null }, "denied"),
    ),
  );
  expect(screen.getByText("1: undefined name")).toBeVisible();
  expect(screen.getByText("A hook timed out.")).toBeVisible();
  expect(screen.queryByText("Say hello")).toBeNull();
  await user.click(button("Skill: greet"));
  await user.click(button("Details of docs · find"));
  for (const text of ["Say hello", "<i>hi</i>", "**one**"]) expect(screen.getByText(text)).toBeVisible();
  await user.click(screen.getByRole("link"));
  expect(engine.inputs("open_link")).toEqual([{ url: "https://b.example" }]);

  engine.handlers.loaded_instructions = () => [{ file: "AGENTS.md", tokens: 30 }];
  await user.click(button(/^Usage and budgets/));
  expect(await screen.findByRole("list", { name: "Instructions in context" })).toHaveTextContent("about 30 tokens");
});

test("choosing another agent says what does not hold, and claims no sandbox", async () => {
  const { engine, user } = await launch();
  engine.handlers.list_providers = () => ({ providers: [AGENTS], keychain: true });
  await screen.findByRole("button", { name: "Protection: Sandboxed" });
  await choose(user, /^Model:/, "Claude Code");
  expect(await screen.findByRole("region", { name: "Other agent" })).toHaveTextContent(
    "Claude Code runs outside Treadle's sandbox",
  );
  expect(button("Protection: Not sandboxed")).toBeVisible();
  expect(screen.queryByRole("button", { name: /^Effort/ })).toBeNull();
});

test("the first start offers the agents that were found", async () => {
  const engine = new FakeEngine();
  engine.handlers.setup = () => ({ defaultModel: null, modelFromEnvironment: false, fallbackModels: [], version: "1" });
  engine.handlers.list_providers = () => ({ providers: [provider("anthropic"), AGENTS], keychain: true });
  engine.handlers.test_model = () => ({ durationMs: 5 });
  const { user } = await launch(engine);
  await screen.findByRole("region", { name: "Use an agent you already have" });
  await user.click(button("Use Claude Code"));
  await waitFor(() => expect(engine.inputs("set_default_model")).toEqual([{ model: "agent/claude-code" }]));
});
