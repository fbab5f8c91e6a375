import { act, fireEvent, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import { SPANS, type Terminal, type Terminals } from "../src/generated/api";
import { FakeEngine, later } from "./support/FakeEngine";
import { button, launchThread, messageBox } from "./support/launch";
import { CRASHED, job, terminal } from "./support/running";
import { row } from "./support/views";

const PLACE = { workspace: "w1", thread: "t1" };
const frame = (number: number) => screen.findByTitle<HTMLIFrameElement>(`Terminal ${number}`);

function withTerminals(terminals: Terminal[], quote: Terminals["quote"] = null): FakeEngine {
  const engine = new FakeEngine();
  engine.snapshots.watch_terminals = () => ({ terminals, quote });
  return engine;
}

function show(engine: FakeEngine, terminals: Terminal[], quote: Terminals["quote"] = null): void {
  act(() => engine.push("watch_terminals", { terminals, quote }));
}

test("Ctrl+J starts one terminal, in a frame of another origin, and hiding it ends nothing", async () => {
  const engine = withTerminals([terminal(9, { place: { workspace: "w1", thread: "other" } })]);
  engine.handlers.open_terminal = () => "term1";
  const { user } = await launchThread([], {}, engine);
  await user.keyboard("{Control>}j{/Control}");
  expect(engine.inputs("open_terminal")).toEqual([PLACE]);
  show(engine, [terminal(1)]);
  expect(await frame(1)).toHaveAttribute("src", "terminal://localhost/terminal.html?id=term1&theme=light&lang=en");

  await user.keyboard("{Control>}j{/Control}");
  expect(screen.queryByTitle("Terminal 1")).toBeNull();
  await user.click(button("Show terminals and jobs"));
  await frame(1);
  expect(engine.inputs("open_terminal")).toHaveLength(1);
  expect(engine.inputs("close_terminal")).toEqual([]);
});

test("only the terminal's own frame can hide the drawer", async () => {
  const { user } = await launchThread([], {}, withTerminals([terminal(1)]));
  await user.click(button("Show terminals and jobs"));
  const own = await frame(1);
  fireEvent(window, new MessageEvent("message", { data: "hideDrawer", source: window }));
  expect(own).toBeInTheDocument();
  fireEvent(window, new MessageEvent("message", { data: "hideDrawer", source: own.contentWindow }));
  expect(own).not.toBeInTheDocument();
});

test("a terminal keeps its frame behind another tab, and says when its shell has ended", async () => {
  const engine = withTerminals([terminal(1, { state: CRASHED }), terminal(2)]);
  const { user } = await launchThread([], {}, engine);
  await user.click(button("Show terminals and jobs"));
  const second = await frame(2);
  await user.click(screen.getByRole("tab", { name: "bash 1 Exited" }));
  expect(second).toHaveAttribute("data-shown", "false");
  expect(second).toBeInTheDocument();
  expect(screen.getByText("The shell has ended: exit 1.")).toBeVisible();
  expect(screen.queryByRole("button", { name: "Lend to agent" })).toBeNull();
  await user.click(button("Close terminal 1"));
  expect(engine.inputs("close_terminal")).toEqual([{ terminal: "term1" }]);
});

test("a terminal whose end was not seen has ended all the same", async () => {
  const { user } = await launchThread([], {}, withTerminals([terminal(1, { state: { type: "ended", end: null } })]));
  await user.click(button("Show terminals and jobs"));
  expect(await screen.findByText("The shell has ended.")).toBeVisible();
  expect(screen.getByRole("tab", { name: "bash 1 Exited" })).toBeVisible();
  expect(screen.queryByRole("button", { name: "Lend to agent" })).toBeNull();
});

test("a change of theme loads the terminal's frame again", async () => {
  const { user } = await launchThread([], {}, withTerminals([terminal(1)]));
  await user.click(button("Show terminals and jobs"));
  const light = await frame(1);
  const { usePreferences } = await import("../src/state/preferences");
  act(() => usePreferences.setState({ theme: "dark" }));
  expect(light).not.toBeInTheDocument();
  expect(await frame(1)).toHaveAttribute("src", "terminal://localhost/terminal.html?id=term1&theme=dark&lang=en");
});

test("a terminal is lent for a time, and taken back", async () => {
  const { engine, user } = await launchThread([], {}, withTerminals([terminal(1)]));
  await user.click(button("Show terminals and jobs"));
  await user.click(await screen.findByRole("button", { name: "Lend to agent" }));
  await user.click(await screen.findByRole("menuitem", { name: "15 min" }));
  show(engine, [terminal(1, { lentUntil: Date.now() + 900_000 })]);
  await user.click(button("Take back"));
  expect(engine.inputs("lend_terminal")).toEqual([
    { terminal: "term1", minutes: 15 },
    { terminal: "term1", minutes: 0 },
  ]);
});

test("a quote enters the composer once, and one from before the window not at all", async () => {
  const engine = withTerminals([], { serial: 4, place: PLACE, text: "old" });
  await launchThread([], {}, engine);
  const quote = { serial: 5, place: PLACE, text: `${SPANS.workspace}/a.md: \`\`\`\n` };
  show(engine, [], quote);
  show(engine, [terminal(1)], quote);
  await waitFor(() => expect(messageBox()).toHaveValue("````\n‹workspace›/a.md: ```\n````\n"));
});

test("jobs show their output and ports, and count as stopped only when the engine says so", async () => {
  const engine = new FakeEngine();
  const monitors = [{ number: 3, job: 2, url: null, pattern: "ERROR", expiresAt: Date.now() + 60_000 }];
  const jobs = [job(2, { ports: [3000] }), job(1, { command: "make", state: CRASHED })];
  const stopping = later<null>();
  engine.snapshots.watch_jobs = () => ({ jobs, monitors });
  engine.snapshots.watch_job_output = ({ job }) => `<b>from ${job}</b>`;
  engine.handlers.stop_job = () => stopping.promise;
  const { user } = await launchThread([], { row: row("t1", { jobs: 1 }) }, engine);
  expect(screen.getByRole("img", { name: "1 job running" })).toBeVisible();
  await user.click(button("Show terminals and jobs"));
  await user.click(await screen.findByRole("tab", { name: "Jobs 1" }));
  expect(await screen.findByRole("region", { name: "Output of job 2" })).toHaveTextContent("<b>from 2</b>");

  await user.click(button("Stop job 2"));
  expect(button("Stop job 2")).toHaveTextContent("Stopping…");
  expect(button(/Job 2 · Running · :3000/)).toBeVisible();
  await user.click(button("Stop monitor 3"));
  expect(engine.inputs("stop_job")).toEqual([{ thread: "t1", job: 2 }]);
  expect(engine.inputs("stop_monitor")).toEqual([{ thread: "t1", monitor: 3 }]);
  await user.click(button("Preview port 3000"));
  expect(screen.getByRole("tab", { name: "Preview" })).toHaveAttribute("aria-selected", "true");

  await user.click(button(/Job 1 · exit 1/));
  await screen.findByRole("region", { name: "Output of job 1" });
  await waitFor(() => expect(engine.watching("watch_job_output")).toEqual([{ thread: "t1", job: 1 }]));
});
