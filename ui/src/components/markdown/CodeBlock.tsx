import { Fragment, memo } from "react";
import { languageNamed } from "../../highlight/languages";
import { useTokens } from "../../highlight/useTokens";
import { CopyButton } from "../CopyButton";
import { Tokens } from "../code/Tokens";
import { positioned } from "../positioned";
import { ShownText } from "../ShownText";
import { useThrottled } from "./useThrottled";

/** Streaming code is shown as it comes, and coloured a few times a second. */
const RECOLOUR_MS = 200;
const Line = memo(Tokens);

export function CodeBlock({ code, name }: { code: string; name: string }) {
  const tokens = useTokens(useThrottled(code, RECOLOUR_MS), languageNamed(name));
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
