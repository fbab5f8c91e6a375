import { useQuery } from "@tanstack/react-query";
import { GitPullRequest, RefreshCw } from "lucide-react";
import { Button, IconButton } from "../../components/Button";
import { ShownText } from "../../components/ShownText";
import type { PullRequest, ThreadId } from "../../generated/api";
import { github } from "../../messages/lazy";
import { openDialog } from "../../state/dialogs";
import { PULL_REFRESH_MS, pullQuery } from "../../state/pullRequests";
import { CHECK_STATES, PullCheckIcon, PullStateTag } from "./PullMarks";
import "./github.css";

const words = github.pull;

const isOpen = (pull: PullRequest | null | undefined) => pull?.state === "open" || pull?.state === "draft";

/** A line of the thread's header, if it has a pull request. One that is open is read again while the page is visible. */
export default function PullBar({ thread }: { thread: ThreadId }) {
  const {
    data: pull,
    error,
    isFetching,
    refetch,
  } = useQuery({
    ...pullQuery(thread),
    refetchInterval: ({ state }) => isOpen(state.data) && PULL_REFRESH_MS,
    refetchOnWindowFocus: ({ state }) => isOpen(state.data),
  });
  if (!pull && !error) return null;
  return (
    <section className="bar pull-bar" aria-label={words.label}>
      <Button
        look="quiet"
        className="pull-summary"
        aria-label={pull ? words.show(pull.number) : undefined}
        onClick={() => openDialog({ type: "pullStatus", thread })}
      >
        <GitPullRequest />
        <span className="truncate">
          {pull ? <ShownText text={`${github.number(pull.number)} ${pull.title}`} /> : words.unread}
        </span>
      </Button>
      {pull && <PullStateTag state={pull.state} />}
      <span className="spacer" />
      {pull && (error ? <span className="form-problem small truncate">{words.unread}</span> : <Tallies pull={pull} />)}
      <IconButton
        icon={RefreshCw}
        label={words.refresh}
        aria-disabled={isFetching}
        onClick={() => isFetching || refetch()}
      />
    </section>
  );
}

function Tallies({ pull: { checks, remarks } }: { pull: PullRequest }) {
  const state = CHECK_STATES.find((one) => checks.some((check) => check.state === one));
  return (
    <>
      {state && (
        <span className="pull-tally small">
          <PullCheckIcon state={state} />
          {words.tally(checks.filter((check) => check.state === state).length, words.checkState[state])}
        </span>
      )}
      {remarks.length > 0 && <span className="pull-tally dim small">{words.remarkCount(remarks.length)}</span>}
    </>
  );
}
