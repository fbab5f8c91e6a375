import { useContext } from "react";
import { Button } from "../../components/Button";
import { Fold } from "../../components/Fold";
import { ShownText } from "../../components/ShownText";
import { StateIcon } from "../../components/StateIcon";
import type { ItemId, ThreadRow } from "../../generated/api";
import { t } from "../../messages";
import { describeActivity } from "../../state/activity";
import { openHiddenThread } from "../../state/hiddenThread";
import { isRunning } from "../../state/overview";
import { stopThread } from "../../state/threadActions";
import { spellOut } from "../../text/spans";
import { CardProse } from "./CardProse";
import type { CallOf, ToolBody } from "./rows";
import { statusWord, ToolCard } from "./ToolCard";
import { useFold } from "./useFold";
import { Watched } from "./watched";

interface Props {
  id: string;
  item: ItemId;
  tool: ToolBody;
  call: CallOf<"subagent">;
}

export function SubagentCard({ id, item, tool, call }: Props) {
  const words = t.subagents;
  const { useThread } = useContext(Watched);
  const child = useThread(({ status }) => status?.subagents.find((subagent) => subagent.item === item)?.row);
  const [open, setOpen] = useFold(id);
  const name = spellOut(call.description);

  // A call in the background succeeds as soon as its child starts, so only the child can say how the work went.
  const untold = !child && call.background && tool.status === "succeeded";
  const icon = child ? (
    <StateIcon state={child.state} label={t.sidebar.state[child.state]} />
  ) : untold ? (
    <StateIcon state="waiting" label={words.started} />
  ) : undefined;
  const facts = [call.background && words.background, !child && statusWord(tool.status)];
  const title = (
    <>
      <span className="tag card-kind" data-tone="accent">
        <span className="truncate">
          <ShownText text={call.kind} />
        </span>
      </span>
      <span className="truncate">
        <ShownText text={call.description} />
      </span>
    </>
  );

  return (
    <article aria-label={words.card(name)}>
      <ToolCard
        tool={tool}
        icon={icon}
        title={title}
        facts={facts.filter(Boolean).join(" · ")}
        fold={<Fold label={words.taskOf(name)} open={open} onChange={setOpen} />}
      >
        {open && (
          <p className="card-problem">
            <ShownText text={call.prompt} />
          </p>
        )}
        {call.result && <CardProse label={words.resultOf(name)} text={call.result} />}
        {child && <Child row={child} name={name} />}
      </ToolCard>
    </article>
  );
}

function Child({ row, name }: { row: ThreadRow; name: string }) {
  const words = t.subagents;
  return (
    <div className="card-foot beside">
      <span className="spacer truncate dim" data-needs-you={row.state === "needsInput"}>
        <ShownText text={describeActivity(row)} />
      </span>
      {isRunning(row) && (
        <Button look="quiet" aria-label={words.stopOne(name)} onClick={() => stopThread(row.id)}>
          {t.composer.stop}
        </Button>
      )}
      <Button look="quiet" aria-label={words.openOne(name)} onClick={() => openHiddenThread(row.id)}>
        {words.open}
      </Button>
    </div>
  );
}
