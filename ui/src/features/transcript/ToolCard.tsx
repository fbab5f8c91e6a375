import type { ReactNode } from "react";
import { CallIcon } from "../../components/CallIcon";
import { ShownText } from "../../components/ShownText";
import type { CallStatus } from "../../generated/api";
import { t } from "../../messages";
import type { ToolBody } from "./rows";
import { ShowAllOutput } from "./ShowAllOutput";

/** The status in words, for every status but the one a tick says well enough. */
export function statusWord(status: CallStatus): string | undefined {
  return status === "succeeded" ? undefined : t.transcript.status[status];
}

interface Props {
  tool: ToolBody;
  /** In place of the one for the call's status. */
  icon?: ReactNode;
  title: ReactNode;
  facts?: ReactNode;
  fold?: ReactNode;
  children?: ReactNode;
}

export function ToolCard({ tool, icon, title, facts = statusWord(tool.status), fold, children }: Props) {
  const problem = problemOf(tool);
  return (
    <div className="card">
      <div className="card-head">
        {icon ?? <CallIcon status={tool.status} />}
        <div className="card-title">{title}</div>
        <div className="card-facts">{facts}</div>
        {fold}
      </div>
      {children}
      <ShowAllOutput tool={tool} />
      {problem && (
        <p className="card-problem">
          <ShownText text={problem} />
        </p>
      )}
    </div>
  );
}

function problemOf({ status, problem }: ToolBody): string | null {
  if (status === "unknown") return t.transcript.unknownHint;
  if (status === "unanswered") return t.transcript.unansweredHint;
  return problem && status === "denied" ? t.transcript.reason(problem) : problem;
}
