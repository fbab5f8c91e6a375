import { useId, useState } from "react";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { FullModeConfirm } from "../../components/FullModeConfirm";
import { ErrorNotice } from "../../components/Notice";
import { Select } from "../../components/Select";
import { ShownText } from "../../components/ShownText";
import { useArmed } from "../../components/useArmed";
import type { Crew, Direction, Mode, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useModeOffers } from "../../state/modes";
import { useCommand } from "../../state/queries";
import { useThread } from "../../state/thread";
import { Commands } from "./Commands";

export interface Proposal {
  revision: number;
  /** The direction's place in that revision. */
  chosen: number;
  direction: Direction;
}

interface Props {
  thread: ThreadId;
  proposal: Proposal;
  onClose: () => void;
}

const words = t.plans.approve;
const CREWS = Object.keys(words.crew) as Crew[];

/** Full mode is never the preset, so that it is always confirmed here. */
function presetMode(): Mode {
  const mode = useThread.getState().status?.mode;
  return mode === "ask" || mode === "auto" ? mode : "acceptEdits";
}

export function ApproveDialog({ thread, proposal: { revision, chosen, direction }, onClose }: Props) {
  const id = useId();
  const [mode, setMode] = useState(presetMode);
  const [crew, setCrew] = useState<Crew>("agent");
  const [confirming, setConfirming] = useState(false);
  const armed = useArmed(id);
  const { mutate, isPending, error } = useCommand("approve_plan");
  const offers = useModeOffers(useThread(({ status }) => status?.row.project ?? null));
  const modes = offers
    .filter((offer) => offer.mode !== "plan")
    .map(({ mode: value, hint, locked }) => ({ value, label: t.composer.mode[value], hint, disabled: locked }));
  const commands = [...new Set(direction.items.flatMap(({ checks }) => checks))];
  const approve = () =>
    mutate({ thread, revision, direction: chosen, mode, confirmed: mode === "full", crew }, { onSuccess: onClose });

  return (
    <Dialog title={words.title} size="medium" onClose={onClose}>
      <div className="dialog-body">
        <p className="plan-subject">
          <ShownText text={words.subject(direction.title, revision, direction.items.length)} />
        </p>
        <div className="form-field">
          <h3>{words.commands}</h3>
          <Commands label={words.commands} commands={commands} />
          <p className="dim small">{words.commandsHint}</p>
        </div>
        <div className="form-field">
          <span>{words.mode}</span>
          <div className="beside">
            <Select
              label={words.mode}
              options={modes}
              value={mode}
              onChange={(next) => (next === "full" ? setConfirming(mode !== "full") : setMode(next))}
            />
            <span className="spacer dim small">{modes.find(({ value }) => value === mode)?.hint}</span>
          </div>
        </div>
        <div className="form-field">
          <span>{words.crewField}</span>
          <fieldset className="plan-choices" aria-label={words.crewField}>
            {CREWS.map((one) => (
              <div key={one} className="plan-choice" data-chosen={one === crew}>
                <label>
                  <input
                    type="radio"
                    name={id}
                    aria-label={words.crew[one]}
                    aria-describedby={`${id}-${one}`}
                    checked={one === crew}
                    onChange={() => setCrew(one)}
                  />
                  <strong>{words.crew[one]}</strong>
                </label>
                <p id={`${id}-${one}`} className="dim small">
                  {words.crewHint[one]}
                </p>
              </div>
            ))}
          </fieldset>
        </div>
      </div>
      <div className="dialog-foot">
        {error && <ErrorNotice error={error} />}
        <div className="dialog-actions">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button look="primary" disabled={!armed || isPending} onClick={approve}>
            {words.confirm}
          </Button>
        </div>
      </div>
      {confirming && <FullModeConfirm onConfirm={() => setMode("full")} onClose={() => setConfirming(false)} />}
    </Dialog>
  );
}
