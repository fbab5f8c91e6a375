import assert from "node:assert/strict";
import { test } from "node:test";
import { compare, latest } from "../start/src/versions.js";

test("versions and suffixes are in order", () => {
  const order = [
    "1.9.0",
    "v1.9.10",
    "1.10.0-alpha.3",
    "1.10.0-beta.1",
    "1.10.0-rc.2",
    "1.10.0-rc.10",
    "1.10.0",
    "10.0.0",
  ];
  for (const [index, older] of order.entries()) {
    for (const newer of order.slice(index + 1)) {
      assert.ok(compare(older, newer) < 0 && compare(newer, older) > 0, `${older} is before ${newer}`);
    }
  }
});

test("a leading v does not count", () => {
  assert.ok(compare("v2.0.1", "2.0.1") === 0);
});

test("latest leaves its list alone", () => {
  const versions = ["1.10.0", "1.2.0", "1.9.0"];
  assert.equal(latest(versions), "1.10.0");
  assert.deepEqual(versions, ["1.10.0", "1.2.0", "1.9.0"]);
});
