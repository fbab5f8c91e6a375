import { createHighlighterCore, type GrammarState } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";
import { GRAMMARS } from "./grammars";
import type { Language } from "./languages";
import type { FromWorker, ToWorker } from "./protocol";
import { PLAIN, THEME } from "./theme";

const SLICE_LINES = 100;
const LONGEST_LINE = 1000;

const ready = createHighlighterCore({
  themes: [THEME],
  langs: [],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
});
const live = new Set<number>();

const post = (message: FromWorker) => self.postMessage(message);

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "cancel") {
    live.delete(data.job);
    return;
  }
  live.add(data.job);
  highlight(data.job, data.language, data.code)
    .catch(console.error)
    .finally(() => {
      if (live.delete(data.job)) post({ job: data.job, lines: [], done: true });
    });
};

/** Works in slices, so that a long file shows colour early, can be cancelled and holds up no other job. */
async function highlight(job: number, lang: Language, code: string): Promise<void> {
  const highlighter = await ready;
  if (!highlighter.getLoadedLanguages().includes(lang)) await highlighter.loadLanguage(GRAMMARS[lang]);
  const source = code.split("\n");
  let grammarState: GrammarState | undefined;

  for (let from = 0; from < source.length && live.has(job); from += SLICE_LINES) {
    const result = highlighter.codeToTokens(source.slice(from, from + SLICE_LINES).join("\n"), {
      lang,
      theme: THEME.name,
      grammarState,
      tokenizeMaxLineLength: LONGEST_LINE,
      // A grammar's first line also pays for compiling its patterns.
      tokenizeTimeLimit: 5000,
    });
    grammarState = result.grammarState;
    const lines = result.tokens.map((tokens) =>
      tokens.map(({ content, color }) => (color && color !== PLAIN ? { text: content, color } : { text: content })),
    );
    post({ job, lines, done: false });
    await new Promise((resume) => setTimeout(resume));
  }
}
