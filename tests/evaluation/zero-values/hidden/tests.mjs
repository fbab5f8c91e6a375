import assert from "node:assert/strict";
import { test } from "node:test";
import { checkout } from "../start/src/checkout.js";

const buy = (article, settings, quantity = 1) =>
  checkout([{ article: { category: "books", ...article }, quantity }], settings);

test("a price can be zero", () => {
  assert.equal(buy({ price: 0 }).net, 0);
});

test("a tax rate can be zero", () => {
  assert.equal(buy({ taxRate: 0 }).tax, 0);
});

test("shipping can always be free", () => {
  assert.equal(buy({}, { freeShippingFrom: 0 }).shipping, 0);
  assert.equal(buy({ price: 0 }, { freeShippingFrom: 0 }).shipping, 0);
});

test("null and missing values fall back", () => {
  const bill = buy({ price: null, taxRate: null }, { freeShippingFrom: null, shippingFee: undefined });
  assert.deepEqual(bill, { net: 1200, tax: 84, shipping: 490, total: 1774 });
  assert.equal(buy({ category: "posters" }, { taxRate: null }).tax, 160);
});

test("a quantity of zero is still one", () => {
  assert.equal(buy({}, {}, 0).net, 1200);
});
