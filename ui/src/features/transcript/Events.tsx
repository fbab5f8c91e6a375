import type { LucideIcon } from "lucide-react";
import { Fold } from "../../components/Fold";
import { Markdown } from "../../components/markdown/Markdown";
import { ShownText } from "../../components/ShownText";
import type { ItemBody, Shown } from "../../generated/api";
import { t } from "../../messages";
import { OPENERS } from "../../state/openers";
import { useFold } from "./useFold";

/** A divider where the history was summed up. It opens into the summary. */
export function Compacted({ id, compaction }: { id: string; compaction: Extract<ItemBody, { type: "compacted" }> }) {
  const { summary, tokensBefore, tokensAfter } = compaction;
  const [open, setOpen] = useFold(id);
  const label = t.transcript.compacted(t.units.shortNumber(tokensBefore), t.units.shortNumber(tokensAfter));
  return (
    <>
      <div className="divider">
        <div className="quiet-line">
          <Fold label={label} open={open} onChange={setOpen} />
          <span className="truncate">{label}</span>
        </div>
      </div>
      {open && (
        <div className="quiet-detail">
          <Markdown text={summary} openers={OPENERS} />
        </div>
      )}
    </>
  );
}

/** Something the engine did by itself. */
export function EventLine({ icon: Icon, text }: { icon: LucideIcon; text: Shown }) {
  return (
    <p className="event-line">
      <Icon />
      <span>
        <ShownText text={text} />
      </span>
    </p>
  );
}
