import { Button } from "../../../components/Button";
import { ErrorNotice } from "../../../components/Notice";
import type { Team, ThreadId } from "../../../generated/api";
import { t } from "../../../messages";
import type { Latest } from "../../../state/latest";
import { askAgent } from "../../../state/sending";
import { showError } from "../../../state/toasts";
import { AssignmentRow } from "./AssignmentRow";
import { Board } from "./Board";
import { Routes } from "./Routes";

/** A team that has ended still has its work to show. */
export function hasTeam(team: Team | null): boolean {
  return team !== null && (team.isOn || team.assignments.length + team.deliverables.length > 0);
}

export function TeamSection({ thread, watched }: { thread: ThreadId; watched: Latest<Team> }) {
  const { update: team, error, retry } = watched;
  return (
    <section className="plan-section" aria-label={t.team.title}>
      <div className="beside">
        <h3 className="spacer">{t.team.title}</h3>
        {team?.isOn && (
          <Button look="quiet" onClick={() => askAgent("/team off").catch(showError)}>
            {t.team.end}
          </Button>
        )}
        {team && !team.isOn && <span className="tag">{t.team.ended}</span>}
      </div>
      {error && (
        <ErrorNotice error={error}>
          <Button onClick={retry}>{t.common.tryAgain}</Button>
        </ErrorNotice>
      )}
      {team && (
        <>
          {team.assignments.length === 0 ? (
            <p className="rows dim">{t.team.idle}</p>
          ) : (
            <ul className="rows">
              {team.assignments.map((assignment) => (
                <AssignmentRow key={assignment.row.id} assignment={assignment} />
              ))}
            </ul>
          )}
          {team.deliverables.length > 0 && <Board thread={thread} deliverables={team.deliverables} />}
          {team.routes.length > 0 && <Routes routes={team.routes} />}
        </>
      )}
    </section>
  );
}
