import { ShieldOff } from "lucide-react";
import { type ReactNode, useLayoutEffect, useMemo, useRef } from "react";
import { Button } from "../../components/Button";
import { LINE_HEIGHT } from "../../components/code/Chunks";
import { DiffStat } from "../../components/code/DiffStat";
import { DiffView } from "../../components/code/DiffView";
import { FileEdits, PatchStat } from "../../components/code/FileEdits";
import { Scroller } from "../../components/Scroller";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import type { Diff, RequestBody, RequestId } from "../../generated/api";
import { t } from "../../messages";
import { useRemembered } from "../../state/memory";
import { hasInvisible } from "../../text/invisible";
import { lineCount } from "../../text/quantities";
import { restoreSpans, spellOut } from "../../text/spans";
import { RequestFrame } from "./RequestFrame";
import { useAnswer } from "./useAnswer";

interface Props<Type extends RequestBody["type"]> {
  request: RequestId;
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
    <Approval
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
    </Approval>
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
    <Approval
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
    </Approval>
  );
}

function hidesSomething({ hunks }: Diff): boolean {
  return hunks.some(({ lines }) => lines.some(({ text }) => hasInvisible(text)));
}

export function CommandApproval({ request, body: { command, description } }: Props<"command">) {
  const lines = lineCount(command);
  const facts = (
    <>
      <span className="dim small">{t.units.lines(lines)}</span>
      <span className="tag" data-tone="warning" title={t.requests.notSandboxedHint}>
        <ShieldOff />
        {t.transcript.notSandboxed}
      </span>
    </>
  );
  return (
    <Approval request={request} title={t.requests.command} facts={facts} invisible={hasInvisible(command)}>
      {description && (
        <p className="request-description">
          <ShownText text={description} />
        </p>
      )}
      <Scroller className="request-subject" label={t.requests.commandText}>
        <pre>
          <ShownText text={command} />
        </pre>
      </Scroller>
    </Approval>
  );
}

const reasons = new Map<string, string>();

interface ApprovalProps {
  request: RequestId;
  title: string;
  facts: ReactNode;
  invisible: boolean;
  children: ReactNode;
}

function Approval({ request, title, facts, invisible, children }: ApprovalProps) {
  const { ready, error, answer } = useAnswer(request);
  const [reason = "", setReason] = useRemembered(reasons, request);
  const deny = () => answer({ type: "deny", reason: restoreSpans(reason.trim()) || null });

  const actions = (
    <>
      <Button look="primary" disabled={!ready} onClick={() => answer({ type: "allow" })}>
        {t.requests.allow}
      </Button>
      <TextField
        className="request-reason"
        label={t.requests.reason}
        placeholder={t.requests.reasonPlaceholder}
        value={reason}
        onChange={setReason}
        onEnter={() => reason.trim() && deny()}
      />
      <Button disabled={!ready} onClick={deny}>
        {t.requests.deny}
      </Button>
    </>
  );
  return (
    <RequestFrame title={title} facts={facts} error={error} actions={actions}>
      <RevealInvisible value={true}>{children}</RevealInvisible>
      {invisible && <p className="request-warning small">{t.requests.hasInvisible}</p>}
    </RequestFrame>
  );
}
