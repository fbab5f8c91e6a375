import { act, render, screen, waitFor } from "@testing-library/react";
import { type UserEvent, userEvent } from "@testing-library/user-event";
import { StrictMode } from "react";
import { expect, vi } from "vitest";
import type { FirstAnswers } from "../../src/bridge/firstAnswers";
import type { Item, ThreadStatus, ThreadUpdate } from "../../src/generated/api";
import { FakeEngine, PREFERENCES } from "./FakeEngine";
import { PROJECT, row, status } from "./views";

/** Starts the whole app with fresh state. */
export async function launch(engine = new FakeEngine(), first?: FirstAnswers) {
  vi.resetModules();
  (await import("../../src/bridge/transport")).setTransport(engine);
  const { start, startFrom, useStartup } = await import("../../src/state/startup");
  const { App } = await import("../../src/app/App");
  render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
  await act(async () => (first ? startFrom(first) : start()));
  await waitFor(() => expect(useStartup.getState().type).not.toBe("loading"));
  return { engine, user: userEvent.setup() };
}

/** Starts the app as it was left, on the thread `t1`. */
export async function launchThread(items: Item[], more: Partial<ThreadStatus> = {}, engine = new FakeEngine()) {
  const open = status(row("t1"), more);
  engine.handlers.load_preferences = () => ({ ...PREFERENCES, thread: "t1" });
  engine.snapshots.watch_overview = () => ({ projects: [PROJECT], threads: [open.row], partial: false, launch: null });
  engine.snapshots.watch_thread = () => ({
    type: "snapshot",
    status: open,
    page: { items, hasOlder: false },
    position: null,
  });
  const app = await launch(engine);
  await screen.findByRole("region", { name: "Transcript" });
  return app;
}

export function patch(engine: FakeEngine, change: Partial<Extract<ThreadUpdate, { type: "patch" }>>): void {
  act(() =>
    engine.push("watch_thread", { type: "patch", status: null, removed: [], items: [], appends: [], ...change }),
  );
}

export const messageBox = () => screen.getByRole("textbox", { name: "Message" });

export const button = (name: string | RegExp) => screen.getByRole("button", { name });

export async function enabledButton(name: string) {
  await waitFor(() => expect(button(name)).toBeEnabled());
  return button(name);
}

export const field = (name: string) => screen.findByRole("textbox", { name });

export async function openSettings(user: UserEvent, section: string) {
  await user.click(button("Settings"));
  await user.click(await screen.findByRole("tab", { name: section }));
}

/** Opens a menu by its button, and picks one of its choices. */
export async function choose(user: UserEvent, menu: string | RegExp, choice: string | RegExp) {
  await user.click(await screen.findByRole("button", { name: menu }));
  await user.click(await screen.findByRole("menuitemradio", { name: choice }));
}

/** Replaces a field's text. */
export async function fill(user: UserEvent, name: string, text: string) {
  await user.clear(await field(name));
  await user.paste(text);
}

/** Runs a command from the palette. */
export async function runCommand(user: UserEvent, name: string) {
  await user.keyboard("{Control>}k{/Control}");
  await user.click(await screen.findByRole("option", { name }));
}
