import { Fold } from "../../components/Fold";
import { ShownText } from "../../components/ShownText";
import { TextBox } from "../../components/TextBox";
import type { ItemBody } from "../../generated/api";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";
import { useFold } from "./useFold";

/** Text that the engine put into the agent's context. */
export function Loaded({ id, loaded }: { id: string; loaded: Extract<ItemBody, { type: "loaded" }> }) {
  const { kind, name, text } = loaded;
  const [open, setOpen] = useFold(id, kind === "diagnostics");
  const label = t.transcript.loaded[kind](name);
  return (
    <>
      <div className="quiet-line">
        <Fold label={spellOut(label)} open={open} onChange={setOpen} />
        <span className="truncate">
          <ShownText text={label} />
        </span>
      </div>
      {open && <TextBox className="quiet-detail loaded-text" label={spellOut(label)} text={text} />}
    </>
  );
}
