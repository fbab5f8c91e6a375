import { useState } from "react";
import { t } from "../../messages";
import { useModel } from "../../state/models";
import { useThread } from "../../state/thread";
import { ModelDetails } from "./ModelDetails";
import { ModelField } from "./ModelField";

/** The details of any model, starting with the one in the composer. */
export function ModelDetailsSection() {
  const [model, setModel] = useState(useModel(useThread((open) => open.status)));
  const [text, setText] = useState("");

  function show(chosen: string) {
    setModel(chosen);
    setText("");
    return undefined;
  }

  return (
    <section>
      <div>
        <h2>{t.modelDetails.title}</h2>
        <p className="dim">{t.modelDetails.hint}</p>
      </div>
      <ModelField
        label={t.modelDetails.field}
        action={t.modelDetails.show}
        text={text}
        onChange={setText}
        onChoose={show}
      />
      <ModelDetails key={model} model={model} />
    </section>
  );
}
