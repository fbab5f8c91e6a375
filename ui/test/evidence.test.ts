import { screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { intentOf } from "../src/text/intent";
import { FakeEngine } from "./support/FakeEngine";
import { button, launchThread, messageBox } from "./support/launch";
import { EVIDENCE, SCREENSHOT } from "./support/running";
import { check, items, receipts, request, tool } from "./support/views";

test("jobs, browser steps and monitors show what was observed, as text", async () => {
  const { user } = await launchThread(
    items(
      tool({ type: "job", action: "wait", target: "job 2", subject: "ready", result: "ready in 80 ms" }),
      tool({ type: "browser", action: "click Save", script: null, result: "<i>No change</i>", screenshot: SCREENSHOT }),
      { type: "monitored", source: "job 2", text: "ERROR [x](y)" },
    ),
  );
  await user.click(button("Result: Wait for job 2"));
  await user.click(button("What was observed after click Save"));
  for (const text of ["ready in 80 ms", "<i>No change</i>", "Monitor on job 2ERROR [x](y)"])
    expect(screen.getByRole("region", { name: "Transcript" })).toHaveTextContent(text);
  await user.click(button("Enlarge the screenshot: click Save"));
  expect(await screen.findByRole("dialog")).toBeVisible();
});

test("a folded browser step is summed up by its first line that is not a heading", async () => {
  const step = (action: string, result: string) =>
    tool({ type: "browser", action, script: null, result, screenshot: null });
  await launchThread(
    items(step("click Save", "Requests:\n  GET /a → 200\n  GET /b → 200"), step("reload", "Console:")),
  );
  expect(screen.getByText("click Save")).toHaveTextContent(/^click Save · GET \/a → 200$/);
  expect(screen.getByText("reload")).toHaveTextContent(/^reload$/);
});

test("/verify goes as an ordinary message, and its card tells failed steps from unreached ones", async () => {
  expect(intentOf("/verify ").type).toBe("incomplete");
  const call = { type: "verify", name: "login", command: "npm run dev", evidence: EVIDENCE } as const;
  const { engine, user } = await launchThread(items(tool(call, "failed")));
  expect(screen.getByText("1 of 3 steps passed")).toBeVisible();
  expect(screen.getByRole("img", { name: "Not reached" })).toBeVisible();
  expect(screen.getByText("No such text")).toBeVisible();
  expect(screen.queryByText("Port 3000 is open")).toBeNull();
  await user.click(button("What was observed at step 1"));
  expect(screen.getByText("Port 3000 is open")).toBeVisible();
  await user.type(messageBox(), "/verify login works{Enter}");
  expect(engine.inputs("send_message")).toMatchObject([{ kind: "prompt", text: "/verify login works" }]);
});

test("a verification shows its evidence, and can be kept and replayed", async () => {
  const engine = new FakeEngine();
  const ran = { at: 0, exitCode: 1, output: "", durationMs: 20, confinement: "sandboxed", content: "c0" } as const;
  const login = check("login", { isVerification: true, status: "failed", receipt: { ...ran, evidence: EVIDENCE } });
  engine.snapshots.watch_receipts = () => receipts({ verifications: [login] });
  const { user } = await launchThread([], {}, engine);
  await user.click((await screen.findAllByRole("button", { name: "Checks not run" }))[0] as HTMLElement);
  expect(await screen.findByRole("list", { name: "Steps" })).toHaveTextContent("No such text");
  await user.click(button("Console output"));
  expect(screen.getByRole("region", { name: "Console output" })).toHaveTextContent("<b>no session</b>");
  await user.click(button("Keep as a check: login"));
  expect(engine.inputs("keep_verification")).toEqual([{ workspace: "w1", name: "login" }]);
  await user.click(button("Replay the verification login"));
  expect(engine.inputs("send_message")).toMatchObject([{ kind: "check", text: "login" }]);
});

test("an approval of input shows control characters, and whether Enter follows", async () => {
  const body = {
    type: "input",
    target: "terminal 1",
    running: "psql",
    text: "\x03drop\r",
    confinement: "unsandboxed",
  } as const;
  await launchThread([], { request: request("r1", body) });
  expect(screen.getByText("Type this into terminal 1?")).toBeVisible();
  expect(screen.getByRole("region", { name: "Input" })).toHaveTextContent("U+0003drop");
  expect(screen.getByText("It ends with Enter.")).toBeVisible();
});

test("an approval of a tool shows its arguments", async () => {
  const given = [{ name: "script", value: "document.cookie" }];
  await launchThread([], { request: request("r1", { type: "use", tool: "BrowserEvaluate", arguments: given }) });
  expect(screen.getByText("Use BrowserEvaluate?")).toBeVisible();
  expect(screen.getByRole("region", { name: "Arguments" })).toHaveTextContent("scriptdocument.cookie");
});
