import { positioned } from "../../components/positioned";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import type { Shown } from "../../generated/api";

/** Commands, with every character in sight. */
export function Commands({ label, commands }: { label?: string; commands: Shown[] }) {
  return (
    <RevealInvisible value={true}>
      <ul className="plan-commands" aria-label={label}>
        {positioned(commands).map(([position, command]) => (
          <li key={position} className="mono exact">
            <ShownText text={command} />
          </li>
        ))}
      </ul>
    </RevealInvisible>
  );
}
