/** Each grammar, with the other names and file endings that mean it. */
const ALIASES = {
  c: ["h"],
  cpp: ["c++", "cc", "cxx", "hh", "hpp"],
  csharp: ["c#", "cs"],
  css: [],
  dart: [],
  diff: ["patch"],
  docker: ["dockerfile", "containerfile"],
  elixir: ["ex", "exs"],
  go: ["golang"],
  graphql: ["gql"],
  haskell: ["hs"],
  hcl: ["terraform", "tf"],
  html: ["htm"],
  ini: ["cfg", "conf", "properties"],
  java: [],
  javascript: ["cjs", "js", "jsx", "mjs"],
  json: ["jsonl"],
  jsonc: ["json5"],
  kotlin: ["kt", "kts"],
  lua: [],
  make: ["makefile", "mk"],
  markdown: ["md", "mdx"],
  nix: [],
  php: [],
  powershell: ["ps1"],
  proto: [],
  python: ["py", "pyi"],
  r: [],
  ruby: ["gemfile", "rakefile", "rb"],
  rust: ["rs"],
  scala: [],
  scss: [],
  shellscript: ["bash", "console", "sh", "shell", "zsh"],
  sql: [],
  svelte: [],
  swift: [],
  toml: [],
  tsx: [],
  typescript: ["cts", "mts", "ts"],
  vue: [],
  xml: ["plist", "svg"],
  yaml: ["yml"],
  zig: [],
} satisfies Record<string, string[]>;

export type Language = keyof typeof ALIASES;

const BY_NAME = new Map<string, Language>(
  (Object.keys(ALIASES) as Language[]).flatMap((language) =>
    [language, ...ALIASES[language]].map((name) => [name, language] as const),
  ),
);

export function languageNamed(name: string): Language | undefined {
  return BY_NAME.get(name.toLowerCase());
}

export function languageOfPath(path: string): Language | undefined {
  return languageNamed(path.split(/[./]/).at(-1) ?? "");
}
