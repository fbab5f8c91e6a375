import { useQuery } from "@tanstack/react-query";
import { ArrowRight } from "lucide-react";
import { useState } from "react";
import { call } from "../../bridge/call";
import { DiffView } from "../../components/code/DiffView";
import { Dialog } from "../../components/Dialog";
import { Failed, Loading } from "../../components/Empty";
import { Scroller } from "../../components/Scroller";
import { Select } from "../../components/Select";
import type { PlanRevision, ThreadId } from "../../generated/api";
import { t } from "../../messages";

interface Props {
  thread: ThreadId;
  revisions: PlanRevision[];
  /** It opens on what this one changed. */
  revision: number;
  onClose: () => void;
}

export function CompareDialog({ thread, revisions, revision, onClose }: Props) {
  const words = t.plans.revisions;
  const [from, setFrom] = useState(revision - 1);
  const [to, setTo] = useState(revision);
  const { data, error, refetch } = useQuery({
    queryKey: ["comparePlans", thread, from, to],
    queryFn: () => call("compare_plans", { thread, from, to }),
    gcTime: 0,
  });
  const options = revisions.map(({ number }) => ({ value: String(number), label: t.plans.revision(number) }));
  const choices = (
    <>
      <Select label={words.from} options={options} value={String(from)} onChange={(one) => setFrom(Number(one))} />
      <ArrowRight className="dim" />
      <Select label={words.to} options={options} value={String(to)} onChange={(one) => setTo(Number(one))} />
    </>
  );
  return (
    <Dialog title={words.comparing} size="wide" extras={choices} onClose={onClose}>
      {error ? (
        <Failed title={words.failed} error={error} onRetry={refetch} />
      ) : data ? (
        <Scroller className="plan-comparison" label={words.diff}>
          <DiffView diff={data} path="plan.yaml" />
        </Scroller>
      ) : (
        <Loading />
      )}
    </Dialog>
  );
}
