import { FileCode, Workflow } from "lucide-react";
import { Fold } from "../../components/Fold";
import { ShownText } from "../../components/ShownText";
import { TextBox } from "../../components/TextBox";
import type { Shown } from "../../generated/api";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";
import type { CallOf, ToolBody } from "./rows";
import { ToolCard } from "./ToolCard";
import { useFold } from "./useFold";

export function ScriptCard({ id, tool, call }: { id: string; tool: ToolBody; call: CallOf<"script"> }) {
  const { workflow, code, result } = call;
  const [open, setOpen] = useFold(id, tool.status === "failed");
  const name = workflow === null ? t.transcript.script : t.transcript.workflow(workflow);
  const Icon = workflow === null ? FileCode : Workflow;
  const title = (
    <>
      <Icon className="card-kind-icon" />
      <span className="truncate">
        <ShownText text={name} />
      </span>
    </>
  );
  const fold = <Fold label={t.extensions.details(spellOut(name))} open={open} onChange={setOpen} />;
  return (
    <ToolCard tool={tool} title={title} fold={fold}>
      {open && <Part label={workflow === null ? t.transcript.scriptCode : t.requests.useText} text={code} />}
      {open && <Part label={t.transcript.resultOf(spellOut(name))} text={result} />}
    </ToolCard>
  );
}

function Part({ label, text }: { label: string; text: Shown }) {
  if (text.trim() === "") return null;
  return <TextBox className="output" label={label} text={text} />;
}
