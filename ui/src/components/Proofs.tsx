import type { ItemId, Proof, ThreadId } from "../generated/api";
import { t } from "../messages";
import { CallIcon } from "./CallIcon";
import { Link } from "./Link";
import { positioned } from "./positioned";
import { ShownText } from "./ShownText";
import "./proofs.css";

interface Props {
  proofs: Proof[];
  onOpen: (thread: ThreadId, item: ItemId) => void;
}

/** Calls that an agent cites. The status is the engine's, whatever the agent says that a call shows. */
export function Proofs({ proofs, onOpen }: Props) {
  return (
    <ul className="proofs">
      {positioned(proofs).map(([position, { thread, item, call, status, shows }]) => (
        <li key={position}>
          <CallIcon status={status} />
          <div>
            <Link className="mono" onOpen={() => onOpen(thread, item)}>
              <ShownText text={call} />
            </Link>{" "}
            {status !== "succeeded" && (
              <span className="tag" data-tone="danger" aria-hidden>
                {t.transcript.status[status]}
              </span>
            )}
            <p className="dim small">
              <ShownText text={shows} />
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
