import { Plus, X } from "lucide-react";
import { useId, useRef, useState } from "react";
import { Button, IconButton } from "../../../components/Button";
import { ProseField } from "../../../components/ProseField";
import { positioned } from "../../../components/positioned";
import { t } from "../../../messages";

const words = t.plans.form;

export function LongField(props: { label: string; value: string; onChange: (text: string) => void }) {
  const id = useId();
  return (
    <div className="form-field">
      <label htmlFor={id}>{props.label}</label>
      <ProseField id={id} className="tall" {...props} />
    </div>
  );
}

interface Props {
  list: keyof typeof words.lists;
  texts: string[];
  onChange: (texts: string[]) => void;
}

/** A field for each entry, as an entry may have several lines. */
export function ListField({ list, texts, onChange }: Props) {
  const { title, one, add } = words.lists[list];
  const mono = list === "files" || list === "checks";
  const adder = useRef<HTMLButtonElement>(null);
  const [added, setAdded] = useState<number>();
  return (
    <div className="form-field">
      <span>{title}</span>
      {positioned(texts).map(([at, text]) => (
        <div key={at} className="beside">
          <ProseField
            className={mono ? "spacer mono" : "spacer"}
            label={words.entry(one, at + 1)}
            spellCheck={!mono}
            autoFocus={at === added}
            value={text}
            onChange={(next) => onChange(texts.with(at, next))}
          />
          <IconButton
            icon={X}
            label={words.removeEntry(words.entry(one, at + 1))}
            onClick={() => {
              onChange(texts.toSpliced(at, 1));
              adder.current?.focus();
            }}
          />
        </div>
      ))}
      <Button
        ref={adder}
        look="quiet"
        className="plan-add"
        onClick={() => {
          setAdded(texts.length);
          onChange([...texts, ""]);
        }}
      >
        <Plus />
        {add}
      </Button>
    </div>
  );
}
