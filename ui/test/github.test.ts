import { act, screen, waitFor } from "@testing-library/react";
import { afterEach, expect, test, vi } from "vitest";
import { issueChoices } from "../src/features/github/issueChoices";
import { FakeEngine } from "./support/FakeEngine";
import { button, enabledButton, field, fill, launch, launchThread, runCommand } from "./support/launch";
import { pullDraft, pullRequest } from "./support/reach";
import { pick } from "./support/reviewing";
import { error, items, said } from "./support/views";

const ISSUES = [
  { number: 17, title: "Cart total is wrong", author: "grace", labels: ["bug"] },
  { number: 7, title: "Add <b>export</b>", author: "ada", labels: [] },
];
const CONFIRM = "Push and open pull request";
const PASTE = "Paste token from clipboard";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("a typed number or address comes before the issues that only match it", () => {
  const issues = (typed: string) => issueChoices(ISSUES, typed).map(({ issue }) => issue);
  expect(issues("7")).toEqual(["7", "17"]);
  expect(issues("#99")).toEqual(["99"]);
  expect(issues("bug grace")).toEqual(["17"]);
  expect(issues(" https://github.com/a/b/issues/7 ")).toEqual(["https://github.com/a/b/issues/7"]);
});

test("a missing token is asked for in place, and an issue then starts a plan or a thread", async () => {
  const engine = new FakeEngine();
  engine.handlers.list_issues = () =>
    engine.inputs("paste_github_token").length > 0 ? ISSUES : Promise.reject(error("missingKey", "No token."));
  engine.handlers.start_from_issue = () => Promise.reject(error("gitHub", "GitHub is down."));
  const { user } = await launch(engine);
  await user.click(button("From a GitHub issue"));
  await user.click(await screen.findByRole("button", { name: PASTE }));
  await screen.findByRole("option", { name: /Add <b>export<\/b>/ });
  expect(button("Start thread")).toBeDisabled();

  const search = screen.getByRole("combobox", { name: "Issue" });
  await user.type(search, "cart");
  await user.click(button("Make a plan"));
  await screen.findByText("GitHub is down.");
  expect(search).toHaveValue("cart");

  engine.handlers.start_from_issue = () => "t7";
  await user.clear(search);
  await user.keyboard("{ArrowDown}{ArrowDown}{Enter}");
  await waitFor(() => expect(engine.watching("watch_thread")).toEqual([{ thread: "t7" }]));
  const usual = { project: "p1", model: null, effort: null, confirmed: false, worktree: null };
  expect(engine.inputs("start_from_issue")).toEqual([
    { ...usual, issue: "17", mode: "plan" },
    { ...usual, issue: "7", mode: "ask" },
  ]);
});

test("only the confirm button posts a pull request, and a stale one is previewed again with the edits", async () => {
  const engine = new FakeEngine();
  engine.handlers.preview_pull_request = () => pullDraft();
  engine.handlers.open_pull_request = ({ version }) =>
    version === "v2" ? 12 : Promise.reject(error("stale", "Stale."));
  const { user } = await launchThread(items(said("Hi")), {}, engine);
  await pick(user, "Thread actions", "Pull request…");
  await fill(user, "Title", "Count the cart");
  await user.keyboard("{Enter}");
  await user.click(screen.getByRole("checkbox", { name: "Open as a draft" }));
  expect(screen.getByRole("dialog")).toHaveTextContent("github.com/acme/storefrontBranchestreadle/cart into main");
  expect(engine.inputs("open_pull_request")).toEqual([]);

  engine.handlers.preview_pull_request = () => pullDraft({ version: "v2", receipt: "test: stale" });
  await user.click(await enabledButton(CONFIRM));
  await screen.findByText("test: stale");
  expect(await field("Title")).toHaveValue("Count the cart");
  expect(engine.inputs("open_pull_request")).toHaveLength(1);

  engine.handlers.pull_request = () => pullRequest();
  await user.click(await enabledButton(CONFIRM));
  await screen.findByRole("button", { name: "Show pull request #12" });
  expect(engine.inputs("open_pull_request")[1]).toEqual({
    thread: "t1",
    title: "Count the cart",
    body: "Closes #7",
    draft: true,
    version: "v2",
  });
});

test("a secret in the commits blocks the pull request", async () => {
  const engine = new FakeEngine();
  engine.handlers.preview_pull_request = () => pullDraft({ secrets: ["config.py in abcdef1"] });
  const { user } = await launchThread(items(said("Hi")), {}, engine);
  await runCommand(user, "Pull request…");
  await screen.findByText("config.py in abcdef1");
  await act(() => new Promise((armed) => setTimeout(armed, 500)));
  expect(button(CONFIRM)).toBeDisabled();
});

test("a failed job's log and a remark each go to the agent once, and a remark stays text", async () => {
  const engine = new FakeEngine();
  engine.handlers.pull_request = () => pullRequest();
  const { user } = await launchThread(items(said("Hi")), {}, engine);
  expect(await screen.findByRole("region", { name: "Pull request" })).toHaveTextContent("Open1 failed1 remark");
  await runCommand(user, "Show this thread's pull request");
  expect(await screen.findByRole("region", { name: "Reviews and comments" })).toHaveTextContent(
    "<img src=x> RoundU+202E it",
  );
  expect(screen.queryByRole("button", { name: "Send log to agent: lint" })).toBeNull();
  await user.click(button("Send log to agent: test"));
  await user.click(await screen.findByRole("button", { name: "Sent: test" }));
  await user.click(button("Send to agent: grace"));
  expect(engine.inputs("send_from_github")).toEqual([
    { thread: "t1", part: { type: "log", job: 41 } },
    { thread: "t1", part: { type: "remark", remark: "r1" } },
  ]);
});

test("a pull request is read each minute, but only while it is open and the page is visible", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"], shouldAdvanceTime: true });
  const engine = new FakeEngine();
  engine.handlers.pull_request = () => pullRequest();
  const { user } = await launchThread(items(said("Hi")), {}, engine);
  await screen.findByText("1 failed");
  async function readsInAMinute() {
    const before = engine.inputs("pull_request").length;
    await act(() => vi.advanceTimersByTimeAsync(60_000));
    return engine.inputs("pull_request").length - before;
  }
  expect(await readsInAMinute()).toBe(1);
  const hidden = vi.spyOn(document, "visibilityState", "get").mockReturnValue("hidden");
  expect(await readsInAMinute()).toBe(0);
  hidden.mockRestore();

  engine.handlers.pull_request = () => pullRequest({ state: "merged" });
  await user.click(button("Refresh the pull request"));
  await screen.findByText("Merged");
  expect(await readsInAMinute()).toBe(0);
});

test("the palette finds the thread of a pull request", async () => {
  const engine = new FakeEngine();
  engine.handlers.find_pull_request = ({ pull }) =>
    pull === "12" ? "t1" : Promise.reject(error("notFound", "No thread made it."));
  const { user } = await launchThread(items(said("Hi")), {}, engine);
  await runCommand(user, "Find the thread of a pull request");
  await user.type(await field("Pull request"), "#1{Enter}");
  await screen.findByText("No thread made it.");
  await user.keyboard("2{Enter}");
  await waitFor(() => expect(engine.inputs("reveal_thread")).toEqual([{ thread: "t1" }]));
});

test("Settings pastes and forgets the token", async () => {
  const engine = new FakeEngine();
  const saved = () => engine.inputs("paste_github_token").length > engine.inputs("forget_github_token").length;
  engine.handlers.github_account = () => ({
    host: "github.com",
    repository: "acme/storefront",
    token: saved() ? "keychain" : "none",
  });
  const { user } = await launch(engine);
  await runCommand(user, "Settings: GitHub");
  await user.click(await enabledButton(PASTE));
  await user.click(await enabledButton("Forget token"));
  await screen.findByText(/^There is none/);
  expect(engine.inputs("forget_github_token")).toEqual([{ project: "p1" }]);
});
