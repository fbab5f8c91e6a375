import { StickyNote } from "lucide-react";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import type { ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useLatest } from "../../state/latest";
import { attempt } from "../../state/toasts";
import { spellOut } from "../../text/spans";
import type { CallOf, ToolBody } from "./rows";
import { statusWord, ToolCard } from "./ToolCard";

export function NoteCard({ thread, tool, call }: { thread: ThreadId; tool: ToolBody; call: CallOf<"note"> }) {
  const words = t.notes;
  const place = { project: null, thread };
  const note = useLatest("watch_memory", call.note === null ? null : place).update?.notes.find(
    ({ id }) => id === call.note,
  );
  // What is shown is what would be kept, also after a later proposal was merged into it.
  const text = note?.isProposed ? note.text : call.text;
  const title = (
    <>
      <StickyNote className="card-kind-icon" />
      <span className="truncate">{words.card[call.scope]}</span>
    </>
  );
  return (
    <ToolCard tool={tool} title={title} facts={note && !note.isProposed ? words.kept : statusWord(tool.status)}>
      <p className="card-problem">
        <RevealInvisible value={true}>
          <ShownText text={text} />
        </RevealInvisible>
      </p>
      {note?.isProposed && !isRemote() && (
        <div className="card-foot beside">
          <span className="spacer" />
          <Button
            look="quiet"
            aria-label={words.on(t.common.dismiss, spellOut(text))}
            onClick={() => attempt("delete_note", { place, note: note.id })}
          >
            {t.common.dismiss}
          </Button>
          <Button
            aria-label={words.on(words.keep, spellOut(text))}
            onClick={() => attempt("save_note", { place, scope: note.scope, note: note.id, text })}
          >
            {words.keep}
          </Button>
        </div>
      )}
    </ToolCard>
  );
}
