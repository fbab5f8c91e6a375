import { useQuery } from "@tanstack/react-query";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { Failed, Loading } from "../../components/Empty";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { Project } from "../../generated/api";
import { doctor as words } from "../../messages/lazy";
import { useCommand } from "../../state/queries";
import { Probes } from "./Probes";
import "./doctor.css";

export default function DoctorSettings({ project }: { project: Project }) {
  const quick = useQuery({
    queryKey: ["diagnose", project.id],
    queryFn: () => call("diagnose", { project: project.id, thorough: false }),
    gcTime: 0,
  });
  // It costs, so it is a command that only its button runs.
  const thorough = useCommand("diagnose");
  const busy = quick.isFetching || thorough.isPending;
  const { data, error } = thorough.isIdle ? quick : thorough;

  function checkAgain() {
    thorough.reset();
    void quick.refetch();
  }

  return (
    <>
      <section>
        <div className="beside">
          <div className="spacer">
            <h2>{words.title}</h2>
            <p className="dim">
              <ShownText text={words.intro(project.name)} />
            </p>
          </div>
          <Button aria-disabled={busy} onClick={() => busy || checkAgain()}>
            {words.again}
          </Button>
        </div>
        {busy && <Loading text={thorough.isPending ? words.checkingThoroughly : words.checking} />}
        {!busy && error && <Failed title={words.failed} error={error} onRetry={checkAgain} />}
        {!busy && !error && data && <Probes probes={data} />}
        <div className="beside">
          <p className="spacer dim">{words.thoroughHint}</p>
          <Button aria-disabled={busy} onClick={() => busy || thorough.mutate({ project: project.id, thorough: true })}>
            {words.thorough}
          </Button>
        </div>
      </section>
      <SupportBundle />
    </>
  );
}

function SupportBundle() {
  const { mutate, isPending, data: saved, error } = useCommand("export_support_bundle");
  return (
    <section>
      <div className="beside">
        <div className="spacer">
          <h2>{words.bundle}</h2>
          <p className="dim">{words.bundleHint}</p>
        </div>
        <Button aria-disabled={isPending} onClick={() => isPending || mutate(null)}>
          {words.saveBundle}
        </Button>
      </div>
      {saved && <p role="status">{words.bundleSaved}</p>}
      {error && <ErrorNotice error={error} />}
    </section>
  );
}
