import type { ThemeRegistration } from "shiki/core";

export const PLAIN = "var(--text)";

const SCOPES = {
  "var(--code-comment)": ["comment", "punctuation.definition.comment", "meta.diff.range"],
  "var(--code-keyword)": [
    "keyword",
    "storage",
    "variable.language",
    "keyword.operator.new",
    "keyword.operator.expression",
    "keyword.operator.logical.python",
  ],
  "var(--code-string)": ["string", "markup.inserted", "markup.inline.raw"],
  "var(--code-constant)": ["constant", "support.constant", "entity.other.attribute-name"],
  "var(--code-function)": [
    "entity.name.function",
    "support.function",
    "meta.function-call.generic",
    "entity.name.tag",
    "support.type.property-name",
    "markup.heading",
  ],
  "var(--code-type)": [
    "entity.name.type",
    "entity.name.class",
    "entity.other.inherited-class",
    "support.type",
    "support.class",
  ],
  "var(--failed)": ["markup.deleted"],
  [PLAIN]: ["keyword.operator", "meta.template.expression", "string.unquoted.argument"],
};

/** Its colours are CSS variables, so the same tokens serve light and dark. */
export const THEME = {
  name: "treadle",
  fg: PLAIN,
  bg: "var(--background)",
  settings: Object.entries(SCOPES).map(([foreground, scope]) => ({ scope, settings: { foreground } })),
} satisfies ThemeRegistration;
