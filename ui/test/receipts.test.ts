import { act, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Receipts } from "../src/generated/api";
import { FakeEngine } from "./support/FakeEngine";
import { button, fill, launch, launchThread, messageBox } from "./support/launch";
import { check, commitRow, items, queued, receipts, tool } from "./support/views";

function withReceipts(more: Partial<Receipts>): FakeEngine {
  const engine = new FakeEngine();
  engine.snapshots.watch_receipts = () => receipts(more);
  return engine;
}

const badge = async (name: string) => (await screen.findAllByRole("button", { name }))[0] as HTMLElement;

test("the badge follows the engine, and opens into each receipt", async () => {
  const receipt = {
    at: Date.now(),
    exitCode: 1,
    output: "expected 2",
    durationMs: 20,
    confinement: "sandboxed" as const,
    content: "c0ffee",
    evidence: null,
  };
  const checks = [
    check("test", { status: "failed", receipt }),
    check("lint", { removable: false, skipped: "Plan mode" }),
  ];
  const { engine, user } = await launchThread([], {}, withReceipts({ status: "failed", checks }));
  await user.click(await badge("Checks failed"));
  const popover = await screen.findByRole("dialog", { name: "Checks" });
  for (const text of ["npm run test", "exit 1", "expected 2", "c0ffee", "Skipped: Plan mode"])
    expect(popover).toHaveTextContent(text);
  expect(screen.queryByRole("button", { name: "Remove the check lint" })).toBeNull();
  await user.click(button("Remove the check test"));
  expect(engine.inputs("remove_check")).toEqual([{ workspace: "w1", name: "test" }]);
  await user.click(button("Run the check lint"));
  expect(engine.inputs("send_message")).toMatchObject([{ kind: "check", text: "lint", delivery: "afterRun" }]);

  act(() => engine.push("watch_receipts", receipts({ status: "stale", checks })));
  expect(await badge("Checks stale")).toBeVisible();
  expect(engine.watching("watch_receipts")).toHaveLength(1);
});

test("with no thread, running the checks starts one and keeps the draft", async () => {
  const { engine, user } = await launch(withReceipts({ checks: [check("test")] }));
  await user.keyboard("later");
  await user.click(await badge("Checks not run"));
  await user.click(await screen.findByRole("button", { name: "Run checks" }));
  await waitFor(() => expect(engine.watching("watch_thread")).toEqual([{ thread: "new" }]));
  expect(engine.inputs("start_thread")).toMatchObject([{ kind: "check", text: "" }]);
  expect(messageBox()).toHaveValue("later");
});

test("a suggested check and one's own can be saved", async () => {
  const { engine, user } = await launch(
    withReceipts({ suggestions: [{ name: "test", command: "npm test", file: "package.json" }] }),
  );
  await user.click(await badge("Checks not run"));
  await user.click(await screen.findByRole("button", { name: "Add the check test" }));
  await user.click(button("Add a check…"));
  await fill(user, "Check name", "types");
  await fill(user, "Check command", "tsc");
  await user.keyboard("{Enter}");
  expect(engine.inputs("save_check")).toMatchObject([
    { name: "test", command: "npm test" },
    { name: "types", command: "tsc" },
  ]);
});

test("the transcript and the queue name checks and bisects", async () => {
  const ran = {
    type: "command" as const,
    job: null,
    command: "npm test",
    description: null,
    output: "",
    end: null,
    durationMs: 1,
    confinement: null,
  };
  const { engine, user } = await launchThread(
    items(
      tool({ type: "proposeCheck", name: "test", command: "npm test" }),
      tool(ran, "failed", { check: "test" }),
      { type: "bisected", check: "test", commit: commitRow("0123456789", "Break it"), problem: null },
      { type: "runEnded", reason: "checksFailed", error: null, budget: null, durationMs: 1 },
    ),
    { queue: [queued("m1", "lint", { kind: "check" }), queued("m2", "test", { kind: "bisect" })] },
  );
  for (const text of [
    "Proposed the check test",
    "Check: test",
    "The check test first fails at 0123456.",
    "The run ended with failing checks.",
    "/check lint",
    "Bisect with the check test",
  ])
    expect(screen.getByText(text)).toBeVisible();
  await user.keyboard("/check {Enter}");
  expect(engine.inputs("send_message")).toMatchObject([{ kind: "check", text: "" }]);
});
