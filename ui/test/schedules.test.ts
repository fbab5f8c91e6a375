import { screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Schedule } from "../src/generated/api";
import { launchAgents } from "./support/board";
import { FakeEngine } from "./support/FakeEngine";
import { button, choose, field, fill, launchThread, runCommand } from "./support/launch";
import { schedule } from "./support/reach";
import { error, items, said } from "./support/views";

function engineWith(...schedules: Schedule[]) {
  const engine = new FakeEngine();
  engine.snapshots.watch_schedules = () => ({ schedules, zone: "Europe/Berlin" });
  engine.handlers.preview_schedule = ({ when }) =>
    when === "soon" ? Promise.reject(error("invalidInput", "That is no time.")) : [Date.UTC(2099, 2, 2, 8)];
  return engine;
}

test("a new schedule needs a budget, has no Full mode, and keeps what was typed until it is saved", async () => {
  const { engine, user } = await launchAgents({}, engineWith());
  await user.click(button("Schedules"));
  await screen.findByRole("heading", { name: "No schedules yet" });
  await user.click(button("New schedule"));
  await fill(user, "Scheduled message", "Update the dependencies");
  await fill(user, "Cron expression", "soon");
  await screen.findByText("That is no time.");
  await choose(user, "Repeat: Custom", "Every hour");
  await screen.findByText("Next: Mon, Mar 2, 2099, 09:00 (Europe/Berlin)");
  await user.click(button("Mode: Ask"));
  expect(await screen.findAllByRole("menuitemradio")).toHaveLength(4);
  await user.click(screen.getByRole("menuitemradio", { name: /^Auto/ }));
  await user.click(screen.getByRole("checkbox", { name: /worktree/ }));
  await user.click(button("Save schedule"));
  expect(screen.getByRole("alert")).toHaveTextContent("needs a budget");

  engine.handlers.save_schedule = () => Promise.reject(error("storage", "The disk is full."));
  await fill(user, "Budget per run", "$1.50");
  await user.click(button("Save schedule"));
  await screen.findByText("The disk is full.");
  await user.click(button("Close"));
  await user.click(button("Schedules"));
  expect(await field("Scheduled message")).toHaveValue("Update the dependencies");

  engine.handlers.save_schedule = () => "s1";
  await user.click(button("Save schedule"));
  await screen.findByRole("button", { name: "New schedule" });
  const saved = {
    schedule: null,
    project: "p1",
    thread: null,
    text: "Update the dependencies",
    when: "0 * * * *",
    model: null,
    mode: "auto",
    budget: { measure: "money", limit: 1_500_000 },
    worktree: true,
  };
  expect(engine.inputs("save_schedule")).toEqual([saved, saved]);
});

test("a schedule shows its times and its last run, and can be paused, edited and removed", async () => {
  const failed = { at: 0, thread: null, error: error("missingKey", "There is no key.") };
  const engine = engineWith(
    schedule("s1", "Triage", { worktree: true, last: { at: 0, thread: "t1", error: null } }),
    schedule("s2", "Release", { paused: true, nextAt: null, last: failed }),
  );
  const { user } = await launchThread(items(said("Hi")), {}, engine);
  await runCommand(user, "Schedules");
  const list = await screen.findByRole("list", { name: "Schedules" });
  expect(list).toHaveTextContent("Weekdays at 09:00 · storefront · Auto · $2.00 a runNext: Mon, Mar 2, 2099, 09:00");
  expect(list).toHaveTextContent("There is no key.");
  await user.click(button("Pause schedule: Triage"));
  await user.click(button("Resume schedule: Release"));
  expect(engine.inputs("pause_schedule")).toEqual([
    { schedule: "s1", paused: true },
    { schedule: "s2", paused: false },
  ]);

  await user.click(button("Edit schedule: Triage"));
  await choose(user, /^Thread: A new/, "Title of t1");
  await user.click(button("Once"));
  await fill(user, "Date and time", "2099-03-02 09:00");
  await user.click(button("Save schedule"));
  expect(engine.inputs("save_schedule")).toMatchObject([
    { schedule: "s1", thread: "t1", when: "2099-03-02 09:00", worktree: false, budget: { limit: 2_000_000 } },
  ]);

  await user.click(await screen.findByRole("button", { name: "Remove schedule: Release" }));
  expect(engine.inputs("remove_schedule")).toEqual([]);
  await user.click(button("Remove"));
  expect(engine.inputs("remove_schedule")).toEqual([{ schedule: "s2" }]);
  await user.click(await screen.findByRole("link", { name: "Open its thread" }));
  await waitFor(() => expect(screen.queryByRole("dialog")).toBeNull());
  expect(engine.inputs("reveal_thread")).toEqual([{ thread: "t1" }]);
});
