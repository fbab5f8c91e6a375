import type { Request } from "../../generated/api";
import { CommandApproval, EditApproval, PatchApproval } from "./Approvals";
import { Questions } from "./Questions";
import "./requests.css";

/** Key it by the request's id: each card starts disarmed, and inherits no focus. */
export function RequestCard({ request: { id, body } }: { request: Request }) {
  switch (body.type) {
    case "edit":
      return <EditApproval request={id} body={body} />;
    case "patch":
      return <PatchApproval request={id} body={body} />;
    case "command":
      return <CommandApproval request={id} body={body} />;
    case "questions":
      return <Questions request={id} questions={body.questions} />;
  }
}
