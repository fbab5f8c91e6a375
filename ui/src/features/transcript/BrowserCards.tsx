import { Fold } from "../../components/Fold";
import { ShownText } from "../../components/ShownText";
import { TextBox } from "../../components/TextBox";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";
import { EvidenceView, progressOf } from "../evidence/EvidenceView";
import { Screenshot } from "../evidence/Screenshot";
import type { CallOf, ToolBody } from "./rows";
import { statusWord, ToolCard } from "./ToolCard";
import { useFold } from "./useFold";

export function BrowserCard({ id, tool, call }: { id: string; tool: ToolBody; call: CallOf<"browser"> }) {
  const { action, script, result, screenshot } = call;
  const [open, setOpen] = useFold(id, tool.status === "failed");
  const label = t.browser.resultOf(spellOut(action));
  const hasResult = result.trim() !== "";
  const gist = gistOf(result);
  const title = (
    <>
      <span className="tag">{t.browser.title}</span>
      <span className={open ? "card-command" : "truncate"}>
        <ShownText text={action} />
        {gist && !open && (
          <span className="dim">
            <ShownText text={` · ${gist}`} />
          </span>
        )}
      </span>
    </>
  );
  const fold = (hasResult || script !== null) && <Fold label={label} open={open} onChange={setOpen} />;
  return (
    <ToolCard tool={tool} title={title} fold={fold}>
      {open && script !== null && <Text label={t.browser.script} text={script} />}
      {open && hasResult && <Text label={label} text={result} />}
      {screenshot && (
        <div className="card-inset">
          <Screenshot image={screenshot} of={action} />
        </div>
      )}
    </ToolCard>
  );
}

/** The first line that is not a heading, such as "Requests:". */
function gistOf(result: string): string | undefined {
  const lines = result.split("\n").map((line) => line.trim());
  return lines.find((line) => line !== "" && !line.endsWith(":"))?.slice(0, 200);
}

/** Unlike a program's output, it is read from the top. */
function Text({ label, text }: { label: string; text: string }) {
  return <TextBox className="output" label={label} text={text} />;
}

export function VerifyCard({ id, tool, call }: { id: string; tool: ToolBody; call: CallOf<"verify"> }) {
  const { name, command, evidence } = call;
  const [open, setOpen] = useFold(id, true);
  const title = (
    <>
      <span className="tag" data-tone="accent">
        {t.evidence.verify}
      </span>
      <span className="truncate">
        <ShownText text={name} />
      </span>
    </>
  );
  return (
    <ToolCard
      tool={tool}
      title={title}
      facts={evidence ? progressOf(evidence) : statusWord(tool.status)}
      fold={<Fold label={t.evidence.of(spellOut(name))} open={open} onChange={setOpen} />}
    >
      {open && (
        <pre className="card-problem">
          <ShownText text={command} />
        </pre>
      )}
      {open && evidence && (
        <div className="card-inset">
          <EvidenceView evidence={evidence} />
        </div>
      )}
    </ToolCard>
  );
}
