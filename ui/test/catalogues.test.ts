import { expect, test } from "vitest";

type Leaves = Map<string, unknown>;

function leaves(files: Record<string, object>): Leaves {
  const found: Leaves = new Map();
  function walk(value: unknown, path: string) {
    if (typeof value !== "object" || value === null) found.set(path, value);
    else for (const [key, inner] of Object.entries(value)) walk(inner, path ? `${path}.${key}` : key);
  }
  for (const file of Object.values(files)) walk(file, "");
  return found;
}

const english = leaves(import.meta.glob<object>(["../src/messages/en/*.ts", "!**/numbers.ts"], { eager: true }));
const chinese = leaves(
  import.meta.glob<object>(["../src/messages/zh/*.ts", "!**/{numbers,index}.ts"], { eager: true }),
);
const sources = import.meta.glob<string>("../src/messages/zh/*.ts", { eager: true, query: "?raw", import: "default" });

const texts = [...chinese].filter((entry): entry is [string, string] => typeof entry[1] === "string");
const functions = [...chinese].filter((entry): entry is [string, () => unknown] => typeof entry[1] === "function");

const NAMES = ["Git", "GitHub", "Claude Code", "Codex", "Gemini CLI", "Ctrl", "Shift", "Alt", "Esc", "[json]"];
/** What the user types as it stands, the names of protocols, and Git's letters. */
const LITERAL = /example$|^providerForm\.(protocols\.|\w+Placeholder$)|(url|code)Placeholder$|\.changeLetter\./i;

test("Chinese has the keys of English, and no others", () => {
  expect(english.size).toBeGreaterThan(1500);
  expect([...chinese.keys()].sort()).toEqual([...english.keys()].sort());
});

test("no Chinese text is left in English, apart from names and literals", () => {
  const same = texts.filter(([key, text]) => text === english.get(key) && /[a-z]/i.test(text));
  expect(same.filter(([key, text]) => !NAMES.includes(text) && !LITERAL.test(key))).toEqual([]);
});

test("no Chinese function writes English words", () => {
  const left = functions.flatMap(([key, write]) => {
    // The text of a template runs from a backtick or a `}` to a backtick or a `${`.
    const pieces = String(write).match(/(?<=[`}])[^`{}();=&]*?(?=`|\$\{)/g) ?? [];
    const words = pieces.join(" ").match(/(?<!\/)\b[a-z]{3,}\b/g) ?? [];
    return words.filter((word) => word !== "localhost").map((word) => `${key}: ${word}`);
  });
  expect(left).toEqual([]);
});

test("each Chinese function takes the arguments of the English one, and uses them all", () => {
  const faulty = functions.filter(([key, write]) => {
    const [, parameters = "", body = ""] = /\(([^)]*)\)(.*)/s.exec(String(write)) ?? [];
    const unused = parameters.match(/\w+/g)?.some((name) => !new RegExp(`\\b${name}\\b`).test(body));
    return unused || write.length !== (english.get(key) as () => unknown).length;
  });
  expect(functions.length).toBeGreaterThan(400);
  expect(faulty.map(([key]) => key)).toEqual([]);
});

test("Chinese is followed by Chinese punctuation", () => {
  expect(texts.filter(([, text]) => /\p{Script=Han}[,.:;?!()]/u.test(text))).toEqual([]);
});

test("the Chinese chunk imports no value from the chunk that waits for it", () => {
  const outside = Object.entries(sources).filter(([, source]) =>
    /^(import|export) (?!type)[^;]*from "(?!\.\/)/m.test(source),
  );
  expect(Object.keys(sources).length).toBeGreaterThan(30);
  expect(outside.map(([file]) => file)).toEqual([]);
});
