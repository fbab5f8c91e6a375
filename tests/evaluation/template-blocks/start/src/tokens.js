/** Splits a template into `{ text }` and `{ tag }` tokens. */
export function tokenize(template) {
  return template.split(/\{\{(.*?)\}\}/).map((part, index) => (index % 2 ? { tag: part.trim() } : { text: part }));
}
