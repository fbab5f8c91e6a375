import assert from "node:assert/strict";
import { test } from "node:test";
import { Cache } from "../start/src/cache.js";

const held = (cache) => [..."abcd"].filter((key) => cache.has(key)).join("");

test("with no options it keeps any value", () => {
  const cache = new Cache();
  cache.set("a", undefined);
  assert.deepEqual([cache.has("a"), cache.size], [true, 1]);
});

test("reading does not extend a life", () => {
  let time = 0;
  const cache = new Cache({ ttl: 10, now: () => time });
  cache.set("a", 1);
  cache.set("b", 2, 11);
  cache.set("c", 3, 0);
  time = 9;
  assert.equal(cache.get("a"), 1);
  time = 10;
  assert.deepEqual([cache.size, cache.get("a"), held(cache)], [1, undefined, "b"]);
});

test("the least recently used entry goes", () => {
  const cache = new Cache({ capacity: 2 });
  cache.set("a", 1);
  cache.set("b", 2);
  cache.get("a");
  cache.has("b");
  cache.set("c", 3);
  assert.equal(held(cache), "ac");
  cache.set("a", 4);
  cache.set("d", 5);
  assert.equal(held(cache), "ad");
});

test("an expired entry goes before a live one", () => {
  let time = 0;
  const cache = new Cache({ capacity: 2, now: () => time });
  cache.set("a", 1);
  cache.set("b", 2, 5);
  time = 5;
  cache.set("c", 3);
  assert.equal(held(cache), "ac");
});
