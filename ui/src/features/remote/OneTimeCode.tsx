import { useEffect } from "react";
import { ShownText } from "../../components/ShownText";
import { useNow } from "../../components/useNow";
import type { PairingCode } from "../../generated/api";
import { remote as words } from "../../messages/lazy";

interface Props {
  code: PairingCode;
  /** The app serves. The code also works with `treadle serve`. */
  serving: boolean;
  onExpired: () => void;
}

export function OneTimeCode({ code: { code, expiresAt }, serving, onExpired }: Props) {
  const seconds = Math.max(0, Math.ceil((expiresAt - useNow(1000)) / 1000));
  useEffect(() => {
    if (seconds === 0) onExpired();
  }, [seconds, onExpired]);

  return (
    <div className="one-time-code">
      <output aria-label={words.code}>
        <ShownText text={code} />
      </output>
      <p>{serving ? words.codeHint : words.pairNeedsServer}</p>
      <p className="dim small" role="timer">
        {words.expiresIn(Math.floor(seconds / 60), seconds % 60)}
      </p>
    </div>
  );
}
