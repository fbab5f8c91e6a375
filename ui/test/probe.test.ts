import { fireEvent } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { watchAddress } from "../src/probe/address";
import { describeAll } from "../src/probe/describe";
import { watchErrors } from "../src/probe/errors";
import { picker } from "../src/probe/picker";
import { asInSandbox, mapPorts, throughProxy } from "../src/probe/ports";
import { LONGEST, type Report } from "../src/probe/report";
import { selectorOf } from "../src/probe/selector";
import { sender } from "../src/probe/sender";

vi.stubGlobal("CSS", { escape: (name: string) => name.replace(/[^\w-]/g, "\\$&") });

function draw(html: string): Element[] {
  document.body.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children);
  return [...document.body.querySelectorAll("*")];
}

test("every element's selector matches it alone", () => {
  const all = draw(`<ul class="a md:b"><li><b></b></li><li><b id="x"></b><b id="x"></b></li></ul>
    <ul class="a"><li data-testid="row"></li></ul><button id="pay"></button>`);
  for (const element of all) expect([...document.querySelectorAll(selectorOf(element))]).toEqual([element]);
  expect(selectorOf(all.at(-1) as Element)).toBe("button#pay");
});

test("the page gets no click while picking, and gets them again afterwards", () => {
  const [pay] = draw(`<button id="pay"></button>`) as [Element];
  const [clicked, picked] = [vi.fn(), vi.fn()];
  pay.addEventListener("click", clicked);
  const { pick, clear } = picker(picked);
  pick();
  fireEvent.pointerDown(pay);
  fireEvent.click(pay);
  expect(picked.mock.calls).toEqual([["button#pay"]]);
  expect(clicked).not.toHaveBeenCalled();
  clear();
  fireEvent.click(pay);
  expect(clicked).toHaveBeenCalledOnce();
  expect(document.querySelector("treadle-outline")).toBeNull();
});

test("reports keep their order and stay bounded when a page fails in a loop", async () => {
  const sent: Report[] = [];
  const send = sender(async (_, request) => {
    sent.push(JSON.parse(String(request?.body)));
    return new Response();
  });
  send({ type: "loaded", path: "/" });
  send({ type: "picked", selector: "a" });
  for (let at = 0; at < 1000; at++) send({ type: "error", text: `${at}` });
  send({ type: "error", text: `${"x".repeat(LONGEST - 1)}😀` });
  await vi.waitFor(() => expect(sent).toHaveLength(101));
  expect(sent.slice(0, 3).map(({ type }) => type)).toEqual(["loaded", "picked", "error"]);
  expect(sent.at(-1)).toEqual({ type: "error", text: `${"x".repeat(LONGEST - 1)}\ufffd` });
});

test("a router's moves are reported, and one that goes nowhere is not", () => {
  const send = vi.fn();
  watchAddress(send);
  history.pushState(null, "", "/cart?a=1#top");
  history.replaceState({}, "");
  expect(send.mock.calls.flat()).toEqual([
    { type: "loaded", path: "/" },
    { type: "moved", path: "/cart?a=1#top" },
  ]);
});

test("logged errors and failed requests are reported, and still reach the page", async () => {
  const [report, log] = [vi.fn(), vi.spyOn(console, "error").mockImplementation(() => {})];
  window.fetch = () => Promise.reject(new TypeError("Load failed"));
  watchErrors(report);
  console.error("%cNo %s", "color: red", "cart", { id: 1 });
  await expect(window.fetch(`${location.origin}/api`)).rejects.toThrow("Load failed");
  expect(report.mock.calls.flat()).toEqual(['No cart {"id":1}', "Request failed: /api"]);
  expect(log).toHaveBeenCalledOnce();
  expect(describeAll([window, undefined])).toMatch(/^\[object \w+\] undefined$/);
});

const HOME = new URL("http://3000.t.treadle.localhost:9");
const OTHER = "4000.t.treadle.localhost:9";

test.each([
  ["http://localhost:4000/a?b=1", `http://${OTHER}/a?b=1`],
  ["ws://127.0.0.1:4000/ws", `ws://${OTHER}/ws`],
  ["http://[::1]:4000", `http://${OTHER}/`],
  ["ws://3000.t.treadle.localhost:4000/", `ws://${OTHER}/`],
  ["http://localhost/a", "http://80.t.treadle.localhost:9/a"],
  ["http://localhost:3000/a", `${HOME}a`],
  ["http://localhost:9/a", `${HOME}a`],
  [`${HOME}a`, undefined],
  [`http://${OTHER}/`, undefined],
  ["https://localhost:4000/", undefined],
  ["http://localhost.example.com:4000/", undefined],
  ["http://[", undefined],
])("the page's address %s is mapped to %s", (given, mapped) => {
  expect(throughProxy(given, HOME)).toBe(mapped);
});

test("requests and sockets reach the sandbox's other ports, and their classes behave as before", async () => {
  class Socket {
    static readonly OPEN = 1;
    readonly given: unknown[];
    constructor(...given: unknown[]) {
      this.given = given;
    }
  }
  const [fetched, opened] = [vi.fn<typeof fetch>(async () => new Response()), vi.fn()];
  Object.assign(window, { fetch: fetched, WebSocket: Socket, EventSource: Socket });
  XMLHttpRequest.prototype.open = opened;
  mapPorts(HOME);
  const [local, mapped] = ["http://localhost:4000/a", `http://${OTHER}/a`];

  for (const input of [local, new URL(local), "http://example.test"]) await window.fetch(input);
  await window.fetch(new Request(local, { method: "POST", body: "hi", headers: { a: "1" } }), {
    credentials: "include",
  });
  const [request, ...plain] = fetched.mock.calls.map(([input]) => input).reverse() as [Request, ...string[]];
  expect(plain).toEqual(["http://example.test", mapped, mapped]);
  expect([request.url, request.method, request.credentials]).toEqual([mapped, "POST", "include"]);
  expect([request.headers.get("a"), await request.text()]).toEqual(["1", "hi"]);

  new XMLHttpRequest().open("GET", local);
  expect(opened.mock.calls).toStrictEqual([["GET", mapped]]);
  class Derived extends WebSocket {}
  const socket = new Derived("ws://localhost:4000/", "vite-hmr");
  expect(socket).toMatchObject({ given: [`ws://${OTHER}/`, "vite-hmr"] });
  expect([socket instanceof Derived, socket instanceof WebSocket, WebSocket.OPEN]).toEqual([true, true, 1]);
  expect(new EventSource(local)).toMatchObject({ given: [mapped] });
  expect(asInSandbox(`Failed: ${mapped}`)).toBe(`Failed: ${local}`);
});
