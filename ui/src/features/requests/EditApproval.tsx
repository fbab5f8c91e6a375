import { Pencil } from "lucide-react";
import { useLayoutEffect, useMemo, useRef } from "react";
import { Button } from "../../components/Button";
import { LINE_HEIGHT } from "../../components/code/Chunks";
import { CodeField } from "../../components/code/CodeField";
import { DiffStat } from "../../components/code/DiffStat";
import { DiffView } from "../../components/code/DiffView";
import { ErrorNotice } from "../../components/Notice";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import type { Diff, Shown } from "../../generated/api";
import { t } from "../../messages";
import { useRemembered } from "../../state/memory";
import { useCommand } from "../../state/queries";
import { restoreEdited } from "../../text/edits";
import { hasInvisible } from "../../text/invisible";
import { spellOut } from "../../text/spans";
import { ApprovalFrame } from "./ApprovalFrame";
import { hidesSomething, type Props } from "./Approvals";

const amendments = new Map<string, { proposed: Shown; text: string } | null>();

export function EditApproval({ request, body: { path, created, diff } }: Props<"edit">) {
  const invisible = useMemo(() => hasInvisible(path) || hidesSomething(diff), [path, diff]);
  const [amendment, setAmendment] = useRemembered(amendments, request.id);
  const loading = useCommand("proposed_text");
  const amend = () =>
    loading.mutate(
      { request: request.id },
      { onSuccess: (proposed) => setAmendment({ proposed, text: spellOut(proposed) }) },
    );

  const toggle = amendment ? (
    <Button look="quiet" onClick={() => setAmendment(null)}>
      {t.requests.dropAmendment}
    </Button>
  ) : (
    <Button look="quiet" disabled={loading.isPending} onClick={amend}>
      <Pencil />
      {t.requests.amend}
    </Button>
  );
  return (
    <ApprovalFrame
      request={request}
      title={created ? t.requests.create : t.requests.edit}
      facts={!amendment && <DiffStat added={diff.added} removed={diff.removed} />}
      invisible={invisible && !amendment}
      amended={amendment ? { type: "amend", text: restoreEdited(amendment.proposed, amendment.text) } : undefined}
      extras={toggle}
    >
      <code className="request-path">
        <ShownText text={path} />
      </code>
      {amendment ? (
        <>
          <CodeField
            className="request-subject request-amendment"
            label={t.requests.amended(spellOut(path))}
            value={amendment.text}
            startAt={loading.isSuccess ? firstChangedLine(diff) : undefined}
            onChange={(text) => setAmendment({ ...amendment, text })}
          />
          <p className="dim small">{t.requests.amendHint}</p>
        </>
      ) : (
        <ProposedDiff path={path} diff={diff} />
      )}
      {loading.error && <ErrorNotice error={loading.error} />}
    </ApprovalFrame>
  );
}

function firstChangedLine({ hunks: [first] }: Diff): number {
  return first ? first.newStart + first.lines.findIndex(({ kind }) => kind !== "context") : 1;
}

function ProposedDiff({ path, diff }: { path: Shown; diff: Diff }) {
  // In a low window the context alone can fill the box, so it opens at the first change.
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const change = box.current?.querySelector("[data-kind=added], [data-kind=removed]");
    if (!box.current || !change) return;
    const below = change.getBoundingClientRect().top - box.current.getBoundingClientRect().top;
    if (below > box.current.clientHeight / 2) box.current.scrollTop += below - LINE_HEIGHT;
  }, []);

  return (
    <Scroller ref={box} className="request-subject" label={t.transcript.diffOf(spellOut(path))}>
      <DiffView diff={diff} path={path} />
    </Scroller>
  );
}
