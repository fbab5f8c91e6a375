import { act, screen } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { type Preview, SPANS } from "../src/generated/api";
import { parseAddress } from "../src/text/address";
import { FakeEngine } from "./support/FakeEngine";
import { button, choose, field, fill, launch, launchThread } from "./support/launch";
import { CRASHED, job, page, preview, server } from "./support/running";
import { error, row } from "./support/views";

const frame = () => screen.findByTitle<HTMLIFrameElement>("Previewed page");

async function open(first: Partial<Preview>) {
  const engine = new FakeEngine();
  engine.snapshots.watch_preview = () => preview(first);
  const { user } = await launchThread([], { row: row("t1", { state: "working", branch: "treadle/cart" }) }, engine);
  await user.click(screen.getByRole("tab", { name: "Preview" }));
  const update = (more: Partial<Preview>) => act(() => engine.push("watch_preview", preview({ ...first, ...more })));
  return { engine, user, update };
}

test.each([
  ["cart?a=1", { port: 3000, path: "/cart?a=1" }],
  ["http://localhost:5173", { port: 5173, path: "/" }],
  ["127.0.0.1:8080/a#b", { port: 8080, path: "/a#b" }],
  [":4000/a", { port: 4000, path: "/a" }],
  ["@example.com", { port: 3000, path: "/@example.com" }],
  ["http://localhost.example.com/", undefined],
  ["//example.com", undefined],
  ["javascript:alert(1)", undefined],
])("the address %s stays on a served port or is refused", (typed, address) => {
  expect(parseAddress(typed, 3000)).toEqual(address);
});

test("Run sends the recipe, and the tab follows the server from its start to its exit", async () => {
  const { engine, user, update } = await open({ recipes: [{ command: "npm run dev", file: "package.json" }] });
  await user.click(await screen.findByRole("button", { name: "Run npm run dev" }));
  expect(engine.inputs("send_message")).toMatchObject([{ thread: "t1", kind: "launch", text: "npm run dev" }]);
  update({ launch: job(1) });
  expect(screen.getByRole("heading", { name: "Waiting for a port" })).toBeVisible();

  update({ launch: job(1), servers: [server(3000)] });
  expect(await frame()).toHaveAttribute("src", "http://p3000.preview.test/");
  expect(await frame()).toHaveAttribute("sandbox", "allow-scripts allow-same-origin allow-forms");
  expect(screen.getByText("Worktree treadle/cart")).toBeVisible();

  const crashed = job(1, { state: CRASHED });
  update({ launch: crashed, servers: [server(3000, crashed)] });
  expect(screen.getByRole("heading", { name: "The server has exited" })).toBeVisible();
  expect(screen.queryByTitle("Previewed page")).toBeNull();
  expect(button("Run npm run dev")).toBeVisible();
});

test("with no thread, the workspace's recipes are offered, and Run starts one", async () => {
  const engine = new FakeEngine();
  engine.handlers.list_recipes = () => [{ command: "npm run dev", file: "package.json" }];
  const { user } = await launch(engine);
  await user.click(await screen.findByRole("tab", { name: "Preview" }));
  await user.click(await screen.findByRole("button", { name: "Run npm run dev" }));
  expect(engine.inputs("list_recipes").at(-1)).toEqual({ workspace: "w1" });
  expect(engine.inputs("start_thread")).toHaveLength(1);
  expect(JSON.stringify([engine.inputs("start_thread"), engine.inputs("send_message")])).toContain("npm run dev");
});

test("the address follows the page without loading it, and a reload stays where the page is", async () => {
  const { user, update } = await open({ servers: [server(3000)] });
  const first = await frame();
  update({ servers: [server(4000, job(2)), server(3000)], page: page({ path: "/cart" }) });
  expect(await field("Address")).toHaveValue("/cart");
  expect(await frame()).toBe(first);
  await user.click(button("Reload the page"));
  expect(await frame()).toHaveAttribute("src", "http://p3000.preview.test/cart");

  update({ servers: [server(4000, job(2)), server(3000)], page: page({ path: `/in?key=${SPANS.secret}` }) });
  await user.click(button("Reload the page"));
  expect(await frame()).toHaveAttribute("src", "http://p3000.preview.test/cart");

  await fill(user, "Address", "localhost:4000/api");
  await user.keyboard("{Enter}");
  expect(await frame()).toHaveAttribute("src", "http://p4000.preview.test/api");
  await fill(user, "Address", "localhost:22");
  await user.keyboard("{Enter}");
  expect(await frame()).toHaveAttribute("src", "http://p4000.preview.test/api");
  await choose(user, "Port: localhost:4000", /localhost:3000/);
  expect(await frame()).toHaveAttribute("src", "http://p3000.preview.test/");
  await choose(user, /Device size/, /Phone/);
  expect((await frame()).parentElement).toHaveStyle({ width: "390px" });
});

test("the page's errors stay text, and go to the agent on request", async () => {
  const errors = [{ text: "<img src=x> is undefined", count: 3 }];
  const { engine, user } = await open({ servers: [server(3000)], page: page({ errors }) });
  await user.click(await screen.findByRole("button", { name: "1 error" }));
  expect(screen.getByRole("region", { name: "Errors of the page" })).toHaveTextContent("<img src=x> is undefined3×");
  await user.click(button("Send to agent"));
  expect(engine.inputs("send_page_errors")).toEqual([{ thread: "t1" }]);
});

test("only a pick made while picking can be commented on, and a refusal keeps the comment", async () => {
  const { engine, user, update } = await open({ servers: [server(3000)] });
  const posted = vi.spyOn((await frame()).contentWindow as Window, "postMessage");
  update({ page: page({ picked: { serial: 1, selector: "#unasked" } }) });
  await user.click(button("Pick an element"));
  expect(posted).toHaveBeenLastCalledWith({ treadle: "pick" }, "*");
  expect(screen.queryByText("#unasked")).toBeNull();

  update({ page: page({ picked: { serial: 2, selector: "button#pay" } }) });
  engine.handlers.comment_on_element = () => Promise.reject(error("stale", "The page was loaded again."));
  await user.keyboard("Make it green{Enter}");
  expect(await screen.findByRole("alert")).toHaveTextContent("The page was loaded again.");
  expect(await field("Comment on the element")).toHaveValue("Make it green");
  expect(engine.inputs("comment_on_element")).toMatchObject([{ thread: "t1", serial: 2, comment: "Make it green" }]);

  await user.keyboard("{Escape}");
  expect(posted).toHaveBeenLastCalledWith({ treadle: "clear" }, "*");
  expect(button("Pick an element")).toHaveAttribute("aria-pressed", "false");
  expect(engine.inputs("stop_thread")).toEqual([]);
});
