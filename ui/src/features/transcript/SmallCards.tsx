import { Fold } from "../../components/Fold";
import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import { TodoList, todoProgress } from "../../components/TodoList";
import { t } from "../../messages";
import type { CallOf, ToolBody } from "./rows";
import { ToolCard } from "./ToolCard";
import { useFold } from "./useFold";

export function TodosCard({ id, tool, call }: { id: string; tool: ToolBody; call: CallOf<"todos"> }) {
  // A new list is worth reading. An update of it is one line.
  const [open, setOpen] = useFold(
    id,
    call.todos.every(({ status }) => status !== "completed"),
  );
  if (tool.status !== "succeeded") return <ToolCard tool={tool} title={t.thread.todos} />;
  return (
    <>
      <div className="quiet-line">
        <Fold label={t.thread.todos} open={open} onChange={setOpen} />
        {t.thread.todos} · {todoProgress(call.todos)}
      </div>
      {open && (
        <div className="quiet-detail">
          <TodoList todos={call.todos} />
        </div>
      )}
    </>
  );
}

export function QuestionsCard({ tool, call }: { tool: ToolBody; call: CallOf<"questions"> }) {
  const waiting = tool.status === "waiting" || tool.status === "running";
  return (
    <ToolCard tool={tool} title={t.transcript.asked(call.asked.length)}>
      {!waiting && call.asked.length > 0 && (
        <dl className="card-answers">
          {positioned(call.asked).map(([position, { question, answer }]) => (
            <div key={position}>
              <dt>
                <ShownText text={question} />
              </dt>
              <dd>{answer.length > 0 ? <ShownText text={t.common.list(answer)} /> : t.transcript.noAnswer}</dd>
            </div>
          ))}
        </dl>
      )}
    </ToolCard>
  );
}

export function ProposedCheckCard({ tool, call }: { tool: ToolBody; call: CallOf<"proposeCheck"> }) {
  const title = (
    <span className="truncate">
      <ShownText text={t.transcript.proposedCheck(call.name)} />
    </span>
  );
  return (
    <ToolCard tool={tool} title={title}>
      <pre className="card-problem">
        <ShownText text={call.command} />
      </pre>
    </ToolCard>
  );
}

export function OtherCard({ tool, call }: { tool: ToolBody; call: CallOf<"other"> }) {
  const title = (
    <>
      {t.transcript.otherTool}{" "}
      <code className="truncate">
        <ShownText text={call.name} />
      </code>
    </>
  );
  return <ToolCard tool={tool} title={title} />;
}
