import { FileEdits, PatchStat } from "../../components/code/FileEdits";
import { Fold } from "../../components/Fold";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import type { FileEdit } from "../../generated/api";
import { t } from "../../messages";
import { splitPath } from "../../text/paths";
import { FilePath } from "./FilePath";
import type { CallOf, ToolBody } from "./rows";
import { statusWord, ToolCard } from "./ToolCard";
import { useFold } from "./useFold";

export function PatchCard({ id, tool, call: { files } }: { id: string; tool: ToolBody; call: CallOf<"patch"> }) {
  const [open, setOpen] = useFold(id);
  const done = tool.status === "succeeded";
  const amount = t.transcript.files(files.length);
  const label = t.transcript.diffOf(amount);
  const exists = ({ change }: FileEdit) => change === "modified" || done === (change !== "deleted");

  return (
    <ToolCard
      tool={tool}
      title={
        <>
          {done ? t.transcript.edited : t.transcript.edit} {files.length > 0 && amount}{" "}
          <span className="mono dim truncate">
            <ShownText text={t.common.list(files.map(({ path }) => splitPath(path)[1]))} />
          </span>
        </>
      }
      facts={done ? <PatchStat files={files} /> : statusWord(tool.status)}
      fold={files.length > 0 && <Fold label={label} open={open} onChange={setOpen} />}
    >
      {open && files.length > 0 && (
        <Scroller className="card-diff" label={label}>
          <FileEdits files={files} drawPath={(file) => <FilePath path={file.path} exists={exists(file)} />} />
        </Scroller>
      )}
    </ToolCard>
  );
}
