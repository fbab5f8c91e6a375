import { useMemo } from "react";
import { FileEdits, PatchStat } from "../../components/code/FileEdits";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import { TextBox } from "../../components/TextBox";
import type { Diff, Request, RequestBody, Shown } from "../../generated/api";
import { t } from "../../messages";
import { hasInvisible } from "../../text/invisible";
import { lineCount } from "../../text/quantities";
import { ApprovalFrame } from "./ApprovalFrame";
import { ConfinementTag } from "./ConfinementTag";

export interface Props<Type extends RequestBody["type"]> {
  request: Request;
  body: Extract<RequestBody, { type: Type }>;
}

export function PatchApproval({ request, body: { files } }: Props<"patch">) {
  const invisible = useMemo(
    () =>
      files.some(
        ({ path, renamedFrom, diff }) => hasInvisible(path + (renamedFrom ?? "")) || (diff && hidesSomething(diff)),
      ),
    [files],
  );
  return (
    <ApprovalFrame
      request={request}
      title={t.requests.patch(files.length)}
      facts={<PatchStat files={files} />}
      invisible={invisible}
    >
      <Scroller className="request-subject" label={t.transcript.diffOf(t.transcript.files(files.length))}>
        <FileEdits
          files={files}
          drawPath={({ path }) => (
            <code>
              <ShownText text={path} />
            </code>
          )}
        />
      </Scroller>
    </ApprovalFrame>
  );
}

export function hidesSomething({ hunks }: Diff): boolean {
  return hunks.some(({ lines }) => lines.some(({ text }) => hasInvisible(text)));
}

export function CommandApproval({ request, body: { command, description, confinement } }: Props<"command">) {
  const lines = lineCount(command);
  const facts = (
    <>
      {lines > 1 && <span className="dim small">{t.units.lines(lines)}</span>}
      <ConfinementTag confinement={confinement} />
    </>
  );
  const title = request.reason.type === "leavesSandbox" ? t.requests.leaveSandbox : t.requests.command;
  return (
    <ApprovalFrame request={request} title={title} facts={facts} invisible={hasInvisible(command)}>
      {description && (
        <p className="request-description">
          <ShownText text={description} />
        </p>
      )}
      <Subject label={t.requests.commandText} text={command} />
    </ApprovalFrame>
  );
}

export function CheckApproval({ request, body: { name, command } }: Props<"check">) {
  return (
    <ApprovalFrame request={request} title={t.requests.check} invisible={hasInvisible(name + command)}>
      <p className="request-path">
        <ShownText text={name} />
      </p>
      <Subject label={t.requests.commandText} text={command} />
      <p className="request-description">{t.requests.checkHint}</p>
    </ApprovalFrame>
  );
}

export function ReadApproval({ request, body: { path } }: Props<"read">) {
  return (
    <ApprovalFrame request={request} title={t.requests.read} invisible={hasInvisible(path)}>
      <Subject label={t.requests.readText} text={path} />
    </ApprovalFrame>
  );
}

export function NetworkApproval({ request, body: { host, port, command } }: Props<"network">) {
  const address = /^[^[]*:/.test(host) ? `[${host}]:${port}` : `${host}:${port}`;
  return (
    <ApprovalFrame request={request} title={t.requests.network} invisible={hasInvisible(host + command)}>
      <Subject label={t.requests.networkText} text={address} />
      {command && (
        <Scroller className="request-description request-origin" label={t.requests.networkCommand}>
          {t.requests.networkFrom}{" "}
          <code>
            <ShownText text={command} />
          </code>
        </Scroller>
      )}
    </ApprovalFrame>
  );
}

export function Subject({ label, text }: { label: string; text: Shown }) {
  return <TextBox className="request-subject" label={label} text={text} />;
}
