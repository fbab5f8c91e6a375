import { fireEvent, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { LIMITS } from "../src/generated/api";
import { FakeEngine, later } from "./support/FakeEngine";
import { button, launchThread, messageBox } from "./support/launch";
import { error } from "./support/views";

const slot = { type: "thread", thread: "t1" };
const image = (id: string) => ({ id, width: 4, height: 3 });
const png = () => new File(["abc"], "shot.png", { type: "image/png" });
const paste = (files: File[], text = "") =>
  fireEvent.paste(messageBox(), { clipboardData: { files, getData: () => text } });
const drop = (...files: File[]) => fireEvent.drop(document.body, { dataTransfer: { files, types: ["Files"] } });

test("images come from a paste, the clipboard, a drop and the dialog, and can be sent alone", async () => {
  const { engine, user } = await launchThread([]);
  engine.handlers.attach_image = () => image(`i${engine.inputs("attach_image").length}`);
  paste([], "only text");
  paste([png()]);
  paste([]);
  drop(png());
  await user.click(button("Attach an image"));
  await screen.findByRole("button", { name: "Remove image 4" });
  const bytes = { type: "bytes", base64: "YWJj" };
  expect(engine.inputs("attach_image")).toEqual(
    [bytes, { type: "clipboard" }, bytes, { type: "dialog" }].map((source) => ({ slot, source })),
  );

  await user.click(button("Remove image 2"));
  expect(engine.inputs("detach_image")).toEqual([{ slot, image: "i2" }]);
  await user.keyboard("{Enter}");
  expect(engine.inputs("send_message")).toMatchObject([{ text: "", images: ["i1", "i3", "i4"] }]);
  expect(screen.queryByRole("list", { name: "Attached images" })).toBeNull();
});

test("a draft's images come back, and stay through an error and a shell command", async () => {
  const engine = new FakeEngine();
  engine.handlers.draft_images = () => [image("kept")];
  const { user } = await launchThread([], {}, engine);
  await user.keyboard("!ls{Enter}");
  engine.handlers.send_message = () => Promise.reject(error("invalidInput", "This model reads no images."));
  await user.keyboard("{Enter}");
  expect(await screen.findByRole("alert")).toHaveTextContent("reads no images");
  expect(engine.inputs("send_message")).toMatchObject([{ images: [] }, { images: ["kept"] }]);
  expect(button("Remove image 1")).toBeVisible();
});

test("what is past a limit is refused without asking the engine", async () => {
  const engine = new FakeEngine();
  engine.handlers.draft_images = () => Array.from({ length: LIMITS.images }, (_, at) => image(`i${at}`));
  await launchThread([], {}, engine);
  drop(Object.defineProperty(png(), "size", { value: LIMITS.imageBytes + 1 }));
  expect(screen.getByRole("alert")).toHaveTextContent("the limit for an image is 20 MB");
  drop(new File([""], "a.pdf", { type: "application/pdf" }));
  expect(screen.getByRole("alert")).toHaveTextContent("a.pdf is not an image");
  drop(png());
  expect(screen.getByRole("alert")).toHaveTextContent("10 images at most");
  expect(engine.inputs("attach_image")).toEqual([]);
});

test("a message is not sent ahead of its image", async () => {
  const { engine, user } = await launchThread([]);
  engine.handlers.attach_image = () => later<null>().promise;
  paste([]);
  await user.keyboard("look{Enter}");
  expect(screen.getByRole("alert")).toHaveTextContent("still being attached");
  expect(engine.inputs("send_message")).toEqual([]);
});
