import type { Request, ThreadId } from "../../generated/api";
import { CheckApproval, CommandApproval, NetworkApproval, PatchApproval, ReadApproval } from "./Approvals";
import { EditApproval } from "./EditApproval";
import { InputApproval } from "./InputApproval";
import { PlanModeRequest, PlanRequest } from "./PlanRequests";
import { Questions } from "./Questions";
import { UseApproval } from "./UseApproval";
import "./requests.css";

/** Key it by the request's id: each card starts disarmed, and inherits no focus. */
export function RequestCard({ thread, request }: { thread: ThreadId; request: Request }) {
  const { body } = request;
  switch (body.type) {
    case "edit":
      return <EditApproval request={request} body={body} />;
    case "patch":
      return <PatchApproval request={request} body={body} />;
    case "command":
      return <CommandApproval request={request} body={body} />;
    case "input":
      return <InputApproval request={request} body={body} />;
    case "use":
      return <UseApproval request={request} body={body} />;
    case "read":
      return <ReadApproval request={request} body={body} />;
    case "network":
      return <NetworkApproval request={request} body={body} />;
    case "check":
      return <CheckApproval request={request} body={body} />;
    case "plan":
      return <PlanRequest thread={thread} request={request} body={body} />;
    case "planMode":
      return <PlanModeRequest request={request} body={body} />;
    case "questions":
      return <Questions request={request} questions={body.questions} />;
  }
}
