import { Markdown } from "../../components/markdown/Markdown";
import type { Shown } from "../../generated/api";
import { OPENERS } from "../../state/openers";

/** Markdown that may be empty. */
export function Prose({ text }: { text: Shown }) {
  return text.trim() === "" ? null : <Markdown text={text} openers={OPENERS} />;
}
