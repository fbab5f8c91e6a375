import { CATEGORIES } from "./categories.js";

export function priceOf(article) {
  return article.price || CATEGORIES[article.category].price;
}
