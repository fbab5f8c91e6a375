import { act, render, screen, waitFor, within } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import { StrictMode } from "react";
import { afterEach, expect, test, vi } from "vitest";
import { deviceName } from "../src/features/pairing/deviceName";
import { CODE, FakeServer, TOKEN } from "./support/FakeServer";
import { button, enabledButton, field, fill, messageBox, openSettings } from "./support/launch";
import { changedFile, changes, textDiff } from "./support/review";
import { lines, SIGN_FIX } from "./support/reviewing";
import { items, PROJECT, request, row, said, status, tool } from "./support/views";

let leave = () => {};

afterEach(() => {
  leave();
  window.localStorage.clear();
});

/** The thread `t1` waits for an edit to be approved. */
function serve() {
  const server = new FakeServer();
  const { snapshots, handlers } = server.engine;
  const waiting = row("t1", { state: "needsInput" });
  const edit = { type: "edit", path: "a.py", created: false, diff: SIGN_FIX } as const;
  const asked = request("r1", edit, { rules: ["Edit(a.py)"] });
  const launch = { serial: 1, project: PROJECT.id, thread: null, error: null };
  snapshots.watch_overview = () => ({ projects: [PROJECT], threads: [waiting], partial: false, launch });
  snapshots.watch_agents = () => ({ agents: [], inbox: [{ row: waiting, request: asked, since: 0 }], queues: [] });
  snapshots.watch_thread = () => ({
    type: "snapshot",
    status: status(waiting, { request: asked }),
    page: { items: items(said("See `src/a.py`."), tool(edit)), hasOlder: false },
    position: null,
  });
  snapshots.watch_review = () => changes([changedFile("a.py")]);
  handlers.file_diff = () => textDiff(SIGN_FIX);
  return server;
}

async function visit(token: string | null, server = serve()) {
  vi.resetModules();
  if (token) window.localStorage.setItem("treadle.token", token);
  const { BrowserApp, startInBrowser } = await import("../src/app/BrowserApp");
  leave = (await import("../src/bridge/http/session")).unpair;
  startInBrowser();
  render(
    <StrictMode>
      <BrowserApp />
    </StrictMode>,
  );
  return { server, user: userEvent.setup() };
}

async function visitThread() {
  const app = await visit(TOKEN);
  await app.user.click(await screen.findByRole("link", { name: "Title of t1" }));
  await screen.findByRole("region", { name: "Transcript" });
  await waitFor(() => expect(lines()).not.toEqual([]));
  return app;
}

const names = (role: string) => screen.queryAllByRole(role).map((one) => one.ariaLabel ?? one.textContent);

test("a browser pairs, answers from the inbox, and is sent back when it is revoked", async () => {
  const { server, user } = await visit(null);
  await fill(user, "Pairing code", "AAAA-AAAA");
  await user.click(button("Pair"));
  await screen.findByText("That code is wrong.");
  expect(await field("Pairing code")).toHaveValue("AAAA-AAAA");

  await fill(user, "Pairing code", " 7gq2 m4xd");
  await fill(user, "Name of this device", "My phone");
  await user.click(button("Pair"));
  await user.click(await enabledButton("Allow once"));
  expect(server.posts[1]?.body).toBe(JSON.stringify({ code: CODE, name: "My phone" }));
  expect(window.localStorage.getItem("treadle.token")).toBe(TOKEN);
  await waitFor(() => expect(server.engine.inputs("answer_request")).toMatchObject([{ answer: { type: "allow" } }]));

  act(() => server.hangUp(4401));
  await screen.findByText("This device is no longer paired.");
  expect(screen.queryByText("Title of t1")).toBeNull();
  await fill(user, "Pairing code", CODE);
  await user.click(button("Pair"));
  await enabledButton("Allow once");
  expect(server.forbidden).toEqual([]);
});

test("a thread offers nothing that works only at the computer, and asks for nothing forbidden", async () => {
  const { server, user } = await visitThread();
  expect(names("tab").map((name) => name?.trim())).toEqual(["Review 1", "Plan"]);
  expect(names("button").join("\n")).not.toMatch(
    /terminal|open folder|attach|^commit|always allow|fork|editor|actions for project/im,
  );
  expect(names("link")).toEqual([]);

  await user.click(button(/^Mode:/));
  expect(await screen.findAllByRole("menuitemradio")).toHaveLength(4);
  await user.keyboard("{Escape}");
  await user.click(button("Thread actions"));
  await screen.findByRole("menuitem");
  expect(names("menuitem")).toEqual(["Compact this thread"]);
  await user.keyboard("{Escape}");
  await user.keyboard("{Control>}j{/Control}{Control>}o{/Control}{Control>}k{/Control}");
  const palette = await screen.findByRole("dialog", { name: "Search and commands" });
  expect(within(palette).getByRole("option", { name: "Schedules" })).toBeVisible();
  expect(palette).not.toHaveTextContent(/terminal|folder|quit|full|export|rewind|timeline|providers|Pull request…/i);
  await user.keyboard("{Escape}");
  await user.click(await screen.findByRole("tab", { name: "Plan" }));
  await waitFor(() => expect(server.engine.watching("watch_plans")).toHaveLength(1));
  await user.click(button(/^New thread in/));
  await screen.findByRole("button", { name: "From a GitHub issue" });
  expect(server.forbidden).toEqual([]);
});

test("a command that needs the computer stays in the composer, and a message is sent", async () => {
  const { server, user } = await visitThread();
  for (const text of ["!ls", "/mode full", "/fork"]) {
    await fill(user, "Message", text);
    await user.click(button("Send"));
    await screen.findByText("That works only at the computer that Treadle runs on.");
    expect(messageBox()).toHaveValue(text);
  }
  await fill(user, "Message", "Go on");
  await user.click(button("Send"));
  await waitFor(() => expect(messageBox()).toHaveValue(""));
  expect(server.engine.inputs("send_message")).toMatchObject([{ text: "Go on", kind: "prompt" }]);
  expect(server.forbidden).toEqual([]);
});

test("a lost connection is told quietly, and the device can unpair itself", async () => {
  const { server, user } = await visitThread();
  act(() => server.hangUp(1006));
  expect(screen.getByText("Reconnecting…")).toBeVisible();
  await waitFor(() => expect(screen.queryByText("Reconnecting…")).toBeNull());

  await openSettings(user, "This device");
  expect(names("tab")).toEqual(["General", "Usage", "This device"]);
  await user.click(await screen.findByRole("button", { name: "Unpair this device" }));
  await field("Pairing code");
  expect(window.localStorage.getItem("treadle.token")).toBeNull();
  expect(server.engine.watching("watch_overview")).toEqual([]);
});

test("with no project, a browser is not offered the first start", async () => {
  const server = new FakeServer();
  server.engine.snapshots.watch_overview = () => ({ projects: [], threads: [], partial: false, launch: null });
  await visit(TOKEN, server);
  expect(await screen.findByRole("heading", { name: "No projects yet" })).toBeVisible();
  expect(server.forbidden).toEqual([]);
});

test("a device is named after its browser and its system", () => {
  expect(deviceName("Mozilla/5.0 (Linux; Android 14) Chrome/130.0 Mobile Safari/537.36")).toBe("Chrome on Android");
  expect(deviceName("Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Safari/604.1")).toBe("Safari on iPhone");
  expect(deviceName("")).toBe("A browser");
});
