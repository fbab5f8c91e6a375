import { priceOf } from "../catalogue/prices.js";

export function lineOf({ article, quantity }) {
  return { article, net: priceOf(article) * (quantity || 1) };
}
