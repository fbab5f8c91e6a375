import { ArgumentList } from "../../components/ArgumentList";
import { Scroller } from "../../components/Scroller";
import { t } from "../../messages";
import { hasInvisible } from "../../text/invisible";
import { AGENT_CALL } from "../../text/otherAgents";
import { spellOut } from "../../text/spans";
import { ApprovalFrame } from "./ApprovalFrame";
import type { Props } from "./Approvals";

/** For a tool that has no card of its own: it shows every argument. */
export function UseApproval({ request, body: { tool, arguments: given } }: Props<"use">) {
  return (
    <ApprovalFrame
      request={request}
      title={tool === AGENT_CALL ? t.requests.useOwn : t.requests.use(spellOut(tool))}
      invisible={given.some(({ name, value }) => hasInvisible(name + value))}
    >
      {given.length > 0 && (
        <Scroller className="request-subject" label={t.requests.useText}>
          <ArgumentList className="request-arguments" given={given} />
        </Scroller>
      )}
    </ApprovalFrame>
  );
}
