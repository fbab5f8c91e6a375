interface Props {
  label: string;
  value: number;
  max: number;
  /** A limit warns as it fills. Progress does not. */
  kind: "limit" | "progress";
}

const NEARLY_FULL = 0.8;

export function Meter({ label, value, max, kind }: Props) {
  const share = max > 0 ? Math.min(1, value / max) : 0;
  const level = share >= 1 ? "full" : share >= NEARLY_FULL ? "high" : undefined;
  const semantics = {
    role: kind === "limit" ? "meter" : "progressbar",
    "aria-label": label,
    "aria-valuenow": max > 0 ? Math.round(share * 100) : undefined,
  };
  return (
    <div className="meter" data-level={kind === "limit" ? level : undefined} {...semantics}>
      <div style={{ width: `${share * 100}%` }} />
    </div>
  );
}
