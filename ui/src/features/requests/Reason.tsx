import { Info, TriangleAlert } from "lucide-react";
import { positioned } from "../../components/positioned";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import type { AskReason, Loss, Shown } from "../../generated/api";
import { t } from "../../messages";

type Tone = "warning" | "danger" | undefined;

const TONES: Record<AskReason["type"], Tone> = {
  mode: undefined,
  rule: undefined,
  outside: undefined,
  newHost: undefined,
  hook: undefined,
  envFile: "warning",
  destructiveGit: "warning",
  environmentDump: "warning",
  leavesSandbox: "danger",
  noSandbox: "danger",
};

export function toneOf(reason: AskReason): Tone {
  return TONES[reason.type];
}

/** Why a person is asked. */
export function Reason({ reason }: { reason: AskReason }) {
  const tone = toneOf(reason);
  return (
    <>
      <p className="request-why" data-tone={tone}>
        {tone ? <TriangleAlert /> : <Info />}
        <span>
          <ShownText text={describe(reason)} />
        </span>
      </p>
      {reason.type === "destructiveGit" && reason.losses.length > 0 && (
        <Scroller className="losses" label={t.reasons.losses}>
          {positioned(reason.losses).map(([position, loss]) => (
            <LossView key={position} loss={loss} />
          ))}
        </Scroller>
      )}
    </>
  );
}

function describe(reason: AskReason): Shown {
  if (reason.type === "rule") return t.reasons.rule(reason.rule);
  return reason.type === "hook" ? t.reasons.hook(reason.reason) : t.reasons[reason.type];
}

function LossView({ loss: { kind, items, more } }: { loss: Loss }) {
  const total = (items?.length ?? 0) + more;
  const amount = items === null ? t.reasons.lossUnknown : total === 0 ? t.reasons.lossNone : t.reasons.lossCount(total);
  return (
    <div>
      <h3>
        {t.reasons.loss[kind]} <span className="dim">{amount}</span>
      </h3>
      {items && total > 0 && (
        <ul>
          {positioned(items).map(([position, item]) => (
            <li key={position} className="mono">
              <ShownText text={item} />
            </li>
          ))}
          {more > 0 && <li>{t.reasons.lossMore(more)}</li>}
        </ul>
      )}
    </div>
  );
}
