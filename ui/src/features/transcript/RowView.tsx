import { Info, Repeat, Shuffle, Target } from "lucide-react";
import { memo } from "react";
import { ErrorBoundary } from "../../components/ErrorBoundary";
import { Notice } from "../../components/Notice";
import type { ItemId, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { Bisected } from "./Bisected";
import { BrowserCard, VerifyCard } from "./BrowserCards";
import { CommandCard } from "./CommandCard";
import { EditCard } from "./EditCard";
import { Compacted, EventLine } from "./Events";
import { JobCard, MonitoredCard } from "./JobCards";
import { Loaded } from "./Loaded";
import { Lookups } from "./Lookups";
import { MessageActions } from "./MessageActions";
import { AssistantMessage, Thinking } from "./Messages";
import { NoteCard } from "./NoteCard";
import { PatchCard } from "./PatchCard";
import { PlanCard, PlanModeCard } from "./PlanCards";
import { RunEnding } from "./RunEnding";
import { isSameRow, type Row, type ToolBody } from "./rows";
import { ScriptCard } from "./ScriptCard";
import { OtherCard, ProposedCheckCard, QuestionsCard, TodosCard } from "./SmallCards";
import { SubagentCard } from "./SubagentCard";
import { ReceivedCard, SentCard } from "./ThreadMessages";
import { FetchCard, UseCard } from "./UseCards";
import { UserMessage } from "./UserMessage";

interface Props {
  thread: ThreadId;
  row: Row;
  last: boolean;
}

export const RowView = memo(
  function RowView(props: Props) {
    return (
      <ErrorBoundary fallback={<Notice tone="error" text={t.errors.itemCrashed} />}>
        <RowContent {...props} />
      </ErrorBoundary>
    );
  },
  (a, b) => a.thread === b.thread && a.last === b.last && isSameRow(a.row, b.row),
);

function RowContent({ thread, row, last }: Props) {
  const id = `${thread}/${row.key}`;
  if (row.type === "lookups") return <Lookups id={id} items={row.items} />;
  const { body } = row.item;
  switch (body.type) {
    case "user":
      return (
        <UserMessage
          id={id}
          message={body}
          actions={<MessageActions thread={thread} item={row.key} sent={body.text} />}
        />
      );
    case "assistant":
      return (
        <AssistantMessage
          text={body.text}
          actions={!body.streaming && <MessageActions thread={thread} item={row.key} />}
        />
      );
    case "thinking":
      return <Thinking id={id} text={body.text} streaming={body.streaming} />;
    case "tool":
      return <ToolRow thread={thread} id={id} item={row.key} tool={body} />;
    case "received":
      return <ReceivedCard message={body} />;
    case "monitored":
      return <MonitoredCard event={body} />;
    case "compacted":
      return <Compacted id={id} compaction={body} />;
    case "fellBack":
      return <EventLine icon={Shuffle} text={t.transcript.fellBack(body.from, body.to)} />;
    case "rewound":
      return <p className="divider dim">{t.transcript.rewound}</p>;
    case "bisected":
      return <Bisected result={body} />;
    case "loaded":
      return <Loaded id={id} loaded={body} />;
    case "notice":
      return <EventLine icon={Info} text={body.text} />;
    case "judged":
      return <EventLine icon={Target} text={t.goals.verdict(t.goals.judged[body.state], body.reason)} />;
    case "concluded":
      return <AssistantMessage text={body.text} actions={null} />;
    case "nudged":
      return <EventLine icon={Repeat} text={t.transcript.nudged} />;
    case "runEnded":
      return <RunEnding thread={thread} ending={body} last={last} />;
  }
}

function ToolRow({ thread, id, item, tool }: { thread: ThreadId; id: string; item: ItemId; tool: ToolBody }) {
  const { call } = tool;
  switch (call.type) {
    case "command":
      return <CommandCard id={id} tool={tool} call={call} />;
    case "edit":
      return <EditCard id={id} tool={tool} call={call} />;
    case "patch":
      return <PatchCard id={id} tool={tool} call={call} />;
    case "job":
      return <JobCard id={id} tool={tool} call={call} />;
    case "browser":
      return <BrowserCard id={id} tool={tool} call={call} />;
    case "verify":
      return <VerifyCard id={id} tool={tool} call={call} />;
    case "todos":
      return <TodosCard id={id} tool={tool} call={call} />;
    case "questions":
      return <QuestionsCard tool={tool} call={call} />;
    case "proposeCheck":
      return <ProposedCheckCard tool={tool} call={call} />;
    case "subagent":
      return <SubagentCard id={id} item={item} tool={tool} call={call} />;
    case "message":
      return <SentCard tool={tool} call={call} />;
    case "use":
      return <UseCard id={id} tool={tool} call={call} />;
    case "fetch":
      return <FetchCard tool={tool} call={call} />;
    case "plan":
      return <PlanCard tool={tool} call={call} />;
    case "planMode":
      return <PlanModeCard tool={tool} call={call} />;
    case "script":
      return <ScriptCard id={id} tool={tool} call={call} />;
    case "note":
      return <NoteCard thread={thread} tool={tool} call={call} />;
    case "other":
      return <OtherCard tool={tool} call={call} />;
    case "read":
    case "search":
    case "lookup":
      return null;
  }
}
