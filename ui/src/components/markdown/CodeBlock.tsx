import { Fragment, memo, useEffect, useEffectEvent, useState } from "react";
import { languageNamed } from "../../highlight/languages";
import { useTokens } from "../../highlight/useTokens";
import { CopyButton } from "../CopyButton";
import { Tokens } from "../code/Tokens";
import { positioned } from "../positioned";
import { ShownText } from "../ShownText";

const RECOLOUR_MS = 200;
const Line = memo(Tokens);

export function CodeBlock({ code, name }: { code: string; name: string }) {
  const tokens = useTokens(useThrottled(code), languageNamed(name));
  return (
    <div className="code-block">
      <header>
        <span className="truncate">
          <ShownText text={name} />
        </span>
        <CopyButton text={code} />
      </header>
      <pre>
        {positioned(code.split("\n")).map(([position, line]) => (
          <Fragment key={position}>
            <Line text={line} tokens={tokens[position]} />
            {"\n"}
          </Fragment>
        ))}
      </pre>
    </div>
  );
}

/** Streaming code is shown at once, and coloured a few times a second. */
function useThrottled(code: string): string {
  const [settled, setSettled] = useState(code);
  const catchUp = useEffectEvent(() => setSettled(code));
  const behind = settled !== code;
  useEffect(() => {
    if (!behind) return undefined;
    const timer = setInterval(() => catchUp(), RECOLOUR_MS);
    return () => clearInterval(timer);
  }, [behind]);
  return settled;
}
