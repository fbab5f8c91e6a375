import { Button } from "../../components/Button";
import { Fold } from "../../components/Fold";
import { Markdown, type Openers } from "../../components/markdown/Markdown";
import { ShownText } from "../../components/ShownText";
import type { Shown } from "../../generated/api";
import { t } from "../../messages";
import { openFile } from "../../state/dialogs";
import { attempt } from "../../state/toasts";
import { useFold } from "./useFold";

const OPENERS: Openers = { file: openFile, link: (url) => attempt("open_link", { url }) };

/** A longer message, such as a pasted log, starts folded. */
const FOLDED = { lines: 14, characters: 1500 };

export function UserMessage({ id, text }: { id: string; text: Shown }) {
  const [open, setOpen] = useFold(id);
  const start = text.slice(0, FOLDED.characters).split("\n").slice(0, FOLDED.lines).join("\n");
  const long = start.length < text.trimEnd().length;
  return (
    <div className="user-message">
      <p>
        <ShownText text={long && !open ? `${start}…` : text} />
      </p>
      {long && (
        <Button look="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? t.transcript.showLess : t.transcript.showAll}
        </Button>
      )}
    </div>
  );
}

export function AssistantMessage({ text }: { text: Shown }) {
  return <Markdown text={text} openers={OPENERS} />;
}

export function Thinking({ id, text, streaming }: { id: string; text: Shown; streaming: boolean }) {
  const [open, setOpen] = useFold(id);
  const label = streaming ? t.transcript.thinking : t.transcript.thought;
  return (
    <>
      <div className="quiet-line">
        <Fold label={label} open={open} onChange={setOpen} />
        {label}
      </div>
      {open && (
        <div className="quiet-detail">
          <Markdown text={text} openers={OPENERS} />
        </div>
      )}
    </>
  );
}
