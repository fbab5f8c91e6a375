import { positioned } from "./positioned";
import { ShownText } from "./ShownText";

interface Props {
  className: string;
  given: { name: string; value: string }[];
}

/** The arguments of a call, each as plain text under its name. */
export function ArgumentList({ className, given }: Props) {
  return (
    <dl className={className}>
      {positioned(given).map(([position, { name, value }]) => (
        <div key={position}>
          <dt className="dim small">
            <ShownText text={name} />
          </dt>
          <dd>
            <pre>
              <ShownText text={value} />
            </pre>
          </dd>
        </div>
      ))}
    </dl>
  );
}
