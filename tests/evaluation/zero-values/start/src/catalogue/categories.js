export const CATEGORIES = {
  books: { price: 1200, taxRate: 0.07 },
  posters: { price: 800 },
};
