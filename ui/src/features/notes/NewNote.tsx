import { useState } from "react";
import { Segmented } from "../../components/Segmented";
import type { NoteScope, OfMemory } from "../../generated/api";
import { t } from "../../messages";
import { NoteForm } from "./NoteForm";

export function NewNote({ place, scopes }: { place: OfMemory; scopes: NoteScope[] }) {
  const [text, setText] = useState("");
  const [chosen, choose] = useState<string>();
  const scope = scopes.find((one) => one === chosen) ?? "project";
  const options = Object.fromEntries(scopes.map((one) => [one, t.notes.scope[one]]));
  return (
    <NoteForm draft={{ place, scope, note: null, text }} onChange={setText} onSaved={() => setText("")}>
      <Segmented label={t.notes.scopeField} options={options} value={scope} onChange={choose} />
      <span className="spacer" />
    </NoteForm>
  );
}
