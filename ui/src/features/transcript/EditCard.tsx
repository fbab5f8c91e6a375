import { DiffStat } from "../../components/code/DiffStat";
import { DiffView } from "../../components/code/DiffView";
import { Fold } from "../../components/Fold";
import { Scroller } from "../../components/Scroller";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";
import { FilePath } from "./FilePath";
import type { CallOf, ToolBody } from "./rows";
import { statusWord, ToolCard } from "./ToolCard";
import { useFold } from "./useFold";

export function EditCard({ id, tool, call }: { id: string; tool: ToolBody; call: CallOf<"edit"> }) {
  const { path, created, diff } = call;
  const [open, setOpen] = useFold(id);
  const done = tool.status === "succeeded";
  const label = t.transcript.diffOf(spellOut(path));
  const [asked, did] = created ? [t.transcript.create, t.transcript.created] : [t.transcript.edit, t.transcript.edited];

  return (
    <ToolCard
      tool={tool}
      title={
        <>
          {done ? did : asked} <FilePath path={path} exists={done || !created} />
        </>
      }
      facts={done && diff ? <DiffStat added={diff.added} removed={diff.removed} /> : statusWord(tool.status)}
      fold={diff && <Fold label={label} open={open} onChange={setOpen} />}
    >
      {open && diff && (
        <Scroller className="card-diff" label={label}>
          <DiffView diff={diff} path={path} />
        </Scroller>
      )}
    </ToolCard>
  );
}
