import { CATEGORIES } from "../catalogue/categories.js";

export function taxOn({ article, net }, settings) {
  const rate = [article, CATEGORIES[article.category], settings].map((source) => source.taxRate).find(Boolean);
  return Math.round(net * rate);
}
