import { screen, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Finding } from "../src/generated/api";
import { FakeEngine } from "./support/FakeEngine";
import { button, enabledButton } from "./support/launch";
import { finding } from "./support/planning";
import { launchReview, pick } from "./support/reviewing";
import { error } from "./support/views";

async function launchWith(...findings: Finding[]) {
  const engine = new FakeEngine();
  engine.snapshots.watch_findings = () => findings;
  const app = await launchReview(undefined, engine);
  await screen.findByRole("article", { name: "Finding: Tax twice" }, { timeout: 10_000 });
  return app;
}

test("a finding lies under its line, with its evidence, and can be fixed or rejected", async () => {
  const { engine, user } = await launchWith(finding("f1", "Tax twice"));
  const card = screen.getByRole("article", { name: "Finding: Tax twice" });
  expect(card.closest(".hunk")).not.toBeNull();
  expect(screen.queryByRole("button", { name: "Mark fixed: Tax twice" })).toBeNull();
  await user.click(button("History: Tax twice"));
  expect(card).toHaveTextContent(/Validated by the verifier.*Net holds the tax/);
  await user.click(button("Fix: Tax twice"));
  expect(engine.inputs("fix_findings")).toEqual([{ thread: "t1", findings: ["f1"] }]);

  engine.handlers.judge_finding = () => Promise.reject(error("stale", "It has been fixed."));
  await user.click(await enabledButton("Reject: Tax twice"));
  await user.keyboard("Meant so{Enter}");
  expect(await within(card).findByRole("alert")).toHaveTextContent("It has been fixed.");
  expect(engine.inputs("judge_finding")).toEqual([
    { thread: "t1", finding: "f1", state: "rejected", reason: "Meant so" },
  ]);
});

test("the list has findings outside the scope, folds closed ones and fixes only validated ones", async () => {
  const outside = { file: "id:b.py", path: "b.py" };
  const { engine, user } = await launchWith(
    finding("f1", "Tax twice"),
    finding("f2", "Unsure", { ...outside, state: "draft" }),
    finding("f3", "Taken", { ...outside, state: "accepted", isBeingFixed: true }),
    finding("f4", "Wrong", { ...outside, state: "rejected" }),
  );
  await user.click(await screen.findByRole("button", { name: "All findings" }));
  expect(screen.getByRole("article", { name: "Finding: Unsure" })).toHaveTextContent("b.py:2");
  expect(screen.queryByRole("button", { name: "Fix: Taken" })).toBeNull();
  expect(screen.queryByRole("article", { name: "Finding: Wrong" })).toBeNull();
  await user.click(button("1 fixed or rejected"));
  await user.click(button("Details of Wrong"));
  await user.click(button("Accept: Wrong"));
  await user.click(button("Mark fixed: Taken"));
  expect(engine.inputs("judge_finding")).toMatchObject([
    { finding: "f4", state: "accepted" },
    { finding: "f3", state: "fixed" },
  ]);
  await user.click(button("Fix all validated"));
  expect(engine.inputs("fix_findings")).toEqual([{ thread: "t1", findings: ["f1"] }]);
});

test("a deep review is asked of the thread", async () => {
  const { engine, user } = await launchReview();
  await pick(user, "Deep review", /^Review for security/);
  expect(engine.inputs("send_message")).toMatchObject([{ thread: "t1", text: "/treadle:security-review" }]);
});
