import { screen, waitFor } from "@testing-library/react";
import type { UserEvent } from "@testing-library/user-event";
import { expect } from "vitest";
import { FakeEngine } from "./FakeEngine";
import { button, launchThread } from "./launch";
import { changedFile, changes, textDiff } from "./review";
import { diff, items, said } from "./views";

export const SIGN_FIX = diff(" keep", "-total = net - tax", "+total = net + tax");

export const lines = () => [...document.querySelectorAll(".file .code-line")].map((line) => line.textContent);

/** Starts on the thread `t1`, with the same diff for each of these files in every scope. */
export async function launchReview(
  files = [changedFile("a.py")],
  engine = new FakeEngine(),
  content = textDiff(SIGN_FIX),
) {
  engine.snapshots.watch_review = () => changes(files);
  engine.handlers.file_diff = () => content;
  const app = await launchThread(items(said("First"), said("Second")), {}, engine);
  await waitFor(() => expect(lines()).not.toEqual([]));
  return app;
}

export async function pick(user: UserEvent, menu: string, item: string | RegExp) {
  await user.click(button(menu));
  await user.click(await screen.findByRole("menuitem", { name: item }));
}
