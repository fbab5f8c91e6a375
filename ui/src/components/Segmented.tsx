interface Props<Value extends string> {
  label: string;
  /** The label of each value, in order. */
  options: Record<Value, string>;
  value: NoInfer<Value>;
  onChange: NoInfer<(value: Value) => void>;
}

export function Segmented<Value extends string>({ label, options, value, onChange }: Props<Value>) {
  return (
    <fieldset className="segmented" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {options[option]}
        </button>
      ))}
    </fieldset>
  );
}
