import { ArrowRight, GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import { ShownText } from "../../components/ShownText";
import type { Shown } from "../../generated/api";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";

interface Props {
  branch: Shown;
  /** Unset while the thread loads. */
  target: Shown | undefined;
  /** What can be done with the work. */
  children: ReactNode;
}

/** The second line of a thread's header: its worktree's branch, and the one that it is merged into. */
export function WorktreeBar({ branch, target, children }: Props) {
  const title = target && t.thread.worktreeBranch(spellOut(branch), spellOut(target));
  return (
    <section className="bar worktree-bar" aria-label={t.thread.worktree}>
      <p className="worktree-route" title={title}>
        <GitBranch />
        <code className="truncate">
          <ShownText text={branch} />
        </code>
        {target && (
          <>
            <ArrowRight />
            <span className="unseen"> {t.thread.mergesInto} </span>
            <code className="truncate worktree-target">
              <ShownText text={target} />
            </code>
          </>
        )}
      </p>
      {children}
    </section>
  );
}
