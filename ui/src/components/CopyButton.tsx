import { Check, Copy, X } from "lucide-react";
import { useEffect, useState } from "react";
import type { Shown } from "../generated/api";
import { t } from "../messages";
import { spellOut } from "../text/spans";
import { IconButton } from "./Button";

const ICONS = { copy: Copy, copied: Check, copyFailed: X };

export function CopyButton({ text }: { text: Shown }) {
  const [state, setState] = useState<keyof typeof ICONS>("copy");

  useEffect(() => {
    if (state === "copy") return undefined;
    const timer = setTimeout(() => setState("copy"), 1500);
    return () => clearTimeout(timer);
  }, [state]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(spellOut(text));
      setState("copied");
    } catch {
      setState("copyFailed");
    }
  }

  return <IconButton icon={ICONS[state]} label={t.common[state]} onClick={copy} />;
}
