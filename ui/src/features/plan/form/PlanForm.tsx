import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { call } from "../../../bridge/call";
import { Button } from "../../../components/Button";
import { FormField } from "../../../components/FormField";
import { ErrorNotice, Notice } from "../../../components/Notice";
import { Scroller } from "../../../components/Scroller";
import type { ThreadId } from "../../../generated/api";
import { t } from "../../../messages";
import { DirectionFields } from "./DirectionFields";
import { jsonOf, MOST, newDirection, type PlanDraft } from "./draft";
import { LongField } from "./Fields";

interface Props {
  thread: ThreadId;
  draft: PlanDraft;
  latest: number;
  /** It has just been opened, and not come back with its tab. */
  takesFocus: boolean;
  /** Null closes the form. */
  onChange: (draft: PlanDraft | null) => void;
}

export function PlanForm({ thread, draft, latest, takesFocus, onChange }: Props) {
  const words = t.plans.form;
  const { edited, title, summary, directions } = draft;
  const change = (part: Partial<PlanDraft>) => onChange({ ...draft, ...part });
  const { mutate, isPending, error } = useMutation({
    async mutationFn(after: number) {
      await call("save_plan", { thread, edited: after, text: jsonOf(draft) });
      onChange(null);
    },
  });

  return (
    <>
      <div className="plan-toolbar">
        <h2>{words.editing(edited)}</h2>
      </div>
      <Scroller className="plan plan-form" label={words.label}>
        <FormField
          label={words.title}
          autoFocus={takesFocus}
          value={title}
          onChange={(text) => change({ title: text })}
        />
        <LongField label={words.summary} value={summary} onChange={(text) => change({ summary: text })} />
        {directions.map((direction, at) => (
          <DirectionFields
            key={direction.key}
            position={at + 1}
            direction={direction}
            onChange={(next) => change({ directions: directions.with(at, next) })}
            onRemove={directions.length > 1 ? () => change({ directions: directions.toSpliced(at, 1) }) : undefined}
          />
        ))}
        {directions.length < MOST.directions && (
          <Button className="plan-add" onClick={() => change({ directions: [...directions, newDirection()] })}>
            <Plus />
            {words.addDirection}
          </Button>
        )}
      </Scroller>
      <div className="plan-foot">
        {error && <ErrorNotice error={error} />}
        {edited !== latest && !isPending && (
          <Notice tone="warning" text={words.overtaken(latest)} hint={words.overtakenHint}>
            <Button onClick={() => mutate(latest)}>{words.saveAnyway}</Button>
          </Notice>
        )}
        <div className="plan-actions">
          <span className="spacer" />
          <Button onClick={() => onChange(null)}>{t.common.cancel}</Button>
          <Button look="primary" disabled={isPending || edited !== latest} onClick={() => mutate(edited)}>
            {words.save}
          </Button>
        </div>
      </div>
    </>
  );
}
