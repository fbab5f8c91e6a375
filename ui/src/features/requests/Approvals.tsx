import { useLayoutEffect, useMemo, useRef } from "react";
import { LINE_HEIGHT } from "../../components/code/Chunks";
import { DiffStat } from "../../components/code/DiffStat";
import { DiffView } from "../../components/code/DiffView";
import { FileEdits, PatchStat } from "../../components/code/FileEdits";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import { SHIELDS } from "../../components/shields";
import type { Diff, Request, RequestBody, Shown } from "../../generated/api";
import { t } from "../../messages";
import { hasInvisible } from "../../text/invisible";
import { lineCount } from "../../text/quantities";
import { spellOut } from "../../text/spans";
import { ApprovalFrame } from "./ApprovalFrame";

const TONES = { sandboxed: undefined, partlySandboxed: "warning", unsandboxed: "danger" };

interface Props<Type extends RequestBody["type"]> {
  request: Request;
  body: Extract<RequestBody, { type: Type }>;
}

export function EditApproval({ request, body: { path, created, diff } }: Props<"edit">) {
  const invisible = useMemo(() => hasInvisible(path) || hidesSomething(diff), [path, diff]);

  // In a low window the context alone can fill the box, so it opens at the first change.
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const change = box.current?.querySelector("[data-kind=added], [data-kind=removed]");
    if (!box.current || !change) return;
    const below = change.getBoundingClientRect().top - box.current.getBoundingClientRect().top;
    if (below > box.current.clientHeight / 2) box.current.scrollTop += below - LINE_HEIGHT;
  }, []);

  return (
    <ApprovalFrame
      request={request}
      title={created ? t.requests.create : t.requests.edit}
      facts={<DiffStat added={diff.added} removed={diff.removed} />}
      invisible={invisible}
    >
      <code className="request-path">
        <ShownText text={path} />
      </code>
      <Scroller ref={box} className="request-subject" label={t.transcript.diffOf(spellOut(path))}>
        <DiffView diff={diff} path={path} />
      </Scroller>
    </ApprovalFrame>
  );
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

function hidesSomething({ hunks }: Diff): boolean {
  return hunks.some(({ lines }) => lines.some(({ text }) => hasInvisible(text)));
}

export function CommandApproval({ request, body: { command, description, confinement } }: Props<"command">) {
  const lines = lineCount(command);
  const Icon = SHIELDS[confinement];
  const facts = (
    <>
      {lines > 1 && <span className="dim small">{t.units.lines(lines)}</span>}
      <span className="tag" data-tone={TONES[confinement]} title={t.requests.confinementHint[confinement]}>
        <Icon />
        {t.protection.confinement[confinement]}
      </span>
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

function Subject({ label, text }: { label: string; text: Shown }) {
  return (
    <Scroller className="request-subject" label={label}>
      <pre>
        <ShownText text={text} />
      </pre>
    </Scroller>
  );
}
