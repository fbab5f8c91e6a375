import { tokenize } from "./tokens.js";
import { escaped, lookUp } from "./values.js";

export function render(template, data) {
  return tokenize(template)
    .map((token) => token.text ?? escaped(lookUp(data, token.tag)))
    .join("");
}
