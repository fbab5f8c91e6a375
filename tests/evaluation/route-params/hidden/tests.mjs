import assert from "node:assert/strict";
import { test } from "node:test";
import { createApp } from "../start/src/app.js";

function send(method, url) {
  const app = createApp();
  for (const route of [
    "PUT /:kind/new/edit",
    "PUT /notes/:id/:action",
    "PUT /notes/:id",
    "GET /notes/:id",
    "GET /notes/new",
  ]) {
    app.route(...route.split(" "), ({ params }) => [route, { ...params }]);
  }
  return app.handle({ method, url });
}

test("parameters are decoded and the query is ignored", () => {
  assert.deepEqual(send("GET", "/notes/a%2Fb%20c?from=/x").body, ["GET /notes/:id", { id: "a/b c" }]);
  assert.equal(send("GET", "/notes/%E0%A4").status, 400);
});

test("the earliest literal wins", () => {
  assert.deepEqual(send("GET", "/notes/new").body, ["GET /notes/new", {}]);
  assert.deepEqual(send("PUT", "/notes/new").body, ["PUT /notes/:id", { id: "new" }]);
  assert.deepEqual(send("PUT", "/notes/new/edit").body, ["PUT /notes/:id/:action", { id: "new", action: "edit" }]);
});

test("a wrong method lists the right ones", () => {
  const { status, headers } = send("POST", "/notes/new");
  assert.deepEqual([status, headers.allow], [405, "GET, PUT"]);
});

test("other paths are not found", () => {
  for (const url of ["/notes/", "/notes", "/notes/1/2/3"]) assert.equal(send("GET", url).status, 404);
});
