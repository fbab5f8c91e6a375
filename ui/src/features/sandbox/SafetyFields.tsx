import { useId } from "react";
import { ErrorNotice } from "../../components/Notice";
import { Switch } from "../../components/Switch";
import type { Safety } from "../../generated/api";
import { t } from "../../messages";
import { useAccessCommand } from "../../state/access";
import { LimitRow } from "./LimitRow";
import { readMemory, readTimeout, showMemory, showTimeout } from "./limits";

export function SafetyFields({ safety }: { safety: Safety }) {
  return (
    <section className="safety">
      <h2>{t.sandbox.settings}</h2>
      <SwitchRow type="sandbox" label={t.sandbox.enabled} hint={t.sandbox.enabledHint} on={safety.sandbox} />
      <SwitchRow
        type="unsandboxedCommands"
        label={t.sandbox.mayLeave}
        hint={t.sandbox.mayLeaveHint}
        on={safety.unsandboxedCommands}
      />
      <LimitRow
        label={t.sandbox.timeout}
        hint={t.sandbox.timeoutHint}
        saved={showTimeout(safety.requestTimeoutSeconds)}
        read={readTimeout}
      />
      <LimitRow
        label={t.sandbox.memory}
        hint={t.sandbox.memoryHint}
        saved={showMemory(safety.memoryLimitMb)}
        read={readMemory}
      />
    </section>
  );
}

interface SwitchProps {
  type: "sandbox" | "unsandboxedCommands";
  label: string;
  hint: string;
  on: boolean;
}

/** It moves only once the engine has the change, so it never shows what is not in force. */
function SwitchRow({ type, label, hint, on }: SwitchProps) {
  const id = useId();
  const { mutate, isPending, error } = useAccessCommand("set_safety");
  return (
    <>
      <div className="beside">
        <div className="spacer">
          <label htmlFor={id}>{label}</label>
          <p id={`${id}-hint`} className="dim small">
            {hint}
          </p>
        </div>
        <Switch
          id={id}
          label={label}
          aria-describedby={`${id}-hint`}
          on={on}
          onChange={(next) => isPending || mutate({ type, on: next })}
        />
      </div>
      {error && <ErrorNotice error={error} />}
    </>
  );
}
