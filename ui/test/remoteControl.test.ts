import { act, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import { FakeEngine } from "./support/FakeEngine";
import { button, launch, runCommand } from "./support/launch";
import { remote } from "./support/reach";
import { error } from "./support/views";

async function open(engine = new FakeEngine()) {
  const app = await launch(engine);
  await runCommand(app.user, "Settings: Remote control");
  await screen.findByRole("switch", { name: "Remote control" });
  return app;
}

test("the switch shows what the engine says, with the address or the problem", async () => {
  const { engine, user } = await open();
  await user.click(screen.getByRole("switch"));
  expect(engine.inputs("set_remote")).toEqual([{ on: true }]);
  expect(screen.getByRole("switch")).not.toBeChecked();
  act(() => engine.push("watch_remote", remote({ address: null, problem: error("busy", "The port is taken.") })));
  expect(screen.getByRole("alert")).toHaveTextContent("The port is taken.");
  act(() => engine.push("watch_remote", remote()));
  expect(screen.getByRole("switch")).toBeChecked();
  expect(screen.getByText("http://127.0.0.1:7878")).toBeVisible();
});

test("a code goes once it is used or has run out, and a device can be revoked", async () => {
  const { engine, user } = await open();
  async function newCode(lastsMs: number) {
    const expiresAt = Date.now() + lastsMs;
    engine.handlers.new_pairing_code = () => ({ code: "7GQ2-M4XD", expiresAt });
    act(() => engine.push("watch_remote", remote({ codeExpiresAt: expiresAt })));
    await user.click(button("Pair a device"));
    await screen.findByText("7GQ2-M4XD");
  }
  await newCode(3000);
  await waitFor(() => expect(screen.queryByText("7GQ2-M4XD")).toBeNull());

  await newCode(300_000);
  expect(screen.getByRole("timer")).toHaveTextContent(/^Expires in (5:00|4:5\d)$/);
  const devices = [{ id: "d1", name: "Chrome on Android", controls: true, addedAt: Date.now() }];
  act(() => engine.push("watch_remote", remote({ devices })));
  expect(screen.queryByText("7GQ2-M4XD")).toBeNull();
  expect(screen.getByRole("list", { name: "Devices" })).toHaveTextContent("Control");
  await user.click(button("Revoke Chrome on Android"));
  expect(engine.inputs("revoke_device")).toEqual([{ device: "d1" }]);
});
