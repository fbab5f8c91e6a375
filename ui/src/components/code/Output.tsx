import { type CSSProperties, useLayoutEffect, useMemo, useRef } from "react";
import type { Shown } from "../../generated/api";
import { type Pen, parseSgr } from "../../text/sgr";
import { Scroller } from "../Scroller";
import { ShownText } from "../ShownText";

/** What a program printed, in its colours. It stays at the end unless the user has scrolled up. */
export function Output({ text, label }: { text: Shown; label: string }) {
  const box = useRef<HTMLElement>(null);
  const following = useRef(true);
  const lastTop = useRef(0);

  useLayoutEffect(() => {
    if (box.current && following.current && text !== "") box.current.scrollTop = box.current.scrollHeight;
  }, [text]);

  return (
    <Scroller
      ref={box}
      className="output"
      label={label}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        const atEnd = scrollHeight - scrollTop - clientHeight < 4;
        following.current = atEnd || (following.current && scrollTop >= lastTop.current);
        lastTop.current = scrollTop;
      }}
    >
      <Coloured text={text} />
    </Scroller>
  );
}

export function Coloured({ text }: { text: Shown }) {
  const strokes = useMemo(() => parseSgr(text.trimEnd()), [text]);
  return (
    <pre>
      {strokes.map(({ at, text, pen }) => (
        <span key={at} style={styleOf(pen)}>
          <ShownText text={text} />
        </span>
      ))}
    </pre>
  );
}

/** A background is only a tint, because the program chose it for a terminal whose other colours we don't have. */
function styleOf({ color, background, bold, dim, italic, underline }: Pen): CSSProperties {
  return {
    color: background ? undefined : (color ?? (dim ? "var(--dim)" : undefined)),
    background: background && `color-mix(in srgb, ${background} 28%, transparent)`,
    fontWeight: bold ? 700 : undefined,
    fontStyle: italic ? "italic" : undefined,
    textDecoration: underline ? "underline" : undefined,
  };
}
