import { useId } from "react";
import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import type { Question } from "../../generated/api";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";

export interface Reply {
  options: number[];
  text: string;
}

export const NO_REPLY: Reply = { options: [], text: "" };

interface Props {
  question: Question;
  reply: Reply;
  onChange: (reply: Reply) => void;
  onEnter: () => void;
}

export function QuestionField({ question: { question, header, options, multiple }, reply, onChange, onEnter }: Props) {
  const group = useId();

  function choose(option: number, chosen: boolean) {
    const others = multiple ? reply.options.filter((other) => other !== option) : [];
    onChange({ ...reply, options: chosen ? [...others, option] : others });
  }

  /** With a single choice, starting to type takes its place. Choosing after that adds to the text. */
  function type(text: string) {
    onChange({ options: multiple || reply.text !== "" ? reply.options : [], text });
  }

  return (
    <fieldset className="question">
      <legend>
        {header && (
          <span className="tag">
            <ShownText text={header} />
          </span>
        )}{" "}
        <ShownText text={question} /> {multiple && <span className="dim small">{t.requests.chooseAny}</span>}
      </legend>
      {positioned(options).map(([option, { label, description }]) => (
        <label key={option} className="question-option">
          <input
            type={multiple ? "checkbox" : "radio"}
            name={group}
            aria-label={spellOut(label)}
            aria-describedby={`${group}-${option}`}
            checked={reply.options.includes(option)}
            onChange={(event) => choose(option, event.target.checked)}
          />
          <span>
            <ShownText text={label} />{" "}
            <span id={`${group}-${option}`} className="dim">
              <ShownText text={description} />
            </span>
          </span>
        </label>
      ))}
      <TextField
        label={t.requests.ownAnswer(spellOut(question))}
        placeholder={options.length > 0 ? t.requests.otherPlaceholder : t.requests.freePlaceholder}
        value={reply.text}
        onChange={type}
        onEnter={onEnter}
      />
    </fieldset>
  );
}
