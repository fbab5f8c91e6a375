import type { ReactNode } from "react";
import { Fold } from "../../components/Fold";
import { Markdown } from "../../components/markdown/Markdown";
import type { Shown } from "../../generated/api";
import { t } from "../../messages";
import { OPENERS } from "../../state/openers";
import { useFold } from "./useFold";

export function AssistantMessage({ text, actions }: { text: Shown; actions: ReactNode }) {
  return (
    <div className="assistant-message">
      <Markdown text={text} openers={OPENERS} />
      {actions}
    </div>
  );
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
