import { CheckIcon } from "../../components/CheckIcon";
import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import type { Probe, ProbeState } from "../../generated/api";
import { doctor as words } from "../../messages/lazy";

/** Failures come first. */
export function Probes({ probes }: { probes: Probe[] }) {
  if (probes.length === 0) return <p className="rows dim">{words.none}</p>;
  const tally = (state: ProbeState) => probes.filter((probe) => probe.state === state).length;
  const sorted = probes.toSorted((a, b) => Number(b.state === "failed") - Number(a.state === "failed"));
  return (
    <>
      <p role="status">{words.summary(tally("failed"), tally("passed"), tally("notProbed"))}</p>
      <ul className="rows" aria-label={words.title}>
        {positioned(sorted).map(([position, { area, name, state, detail, fix }]) => (
          <li key={position} className="probe" data-state={state}>
            <CheckIcon status={state === "notProbed" ? "notRun" : state} />
            <div>
              <h3>
                <ShownText text={name} />{" "}
                {name !== words.area[area] && <span className="dim small">{words.area[area]}</span>}
              </h3>
              <p className="dim">
                <ShownText text={detail} />
              </p>
              {fix && (
                <p>
                  <strong>{words.fix}</strong> <ShownText text={fix} />
                </p>
              )}
            </div>
            <span className="probe-state small">{words.state[state]}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
