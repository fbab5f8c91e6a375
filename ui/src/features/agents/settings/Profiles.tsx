import { positioned } from "../../../components/positioned";
import { ShownText } from "../../../components/ShownText";
import type { Profile } from "../../../generated/api";
import { t } from "../../../messages";

export function Profiles({ profiles }: { profiles: Profile[] }) {
  const words = t.agentSettings;
  return (
    <section>
      <div>
        <h2>{words.profiles}</h2>
        <p className="dim small">{words.profilesHint}</p>
      </div>
      <ul className="rows profiles" aria-label={words.profiles}>
        {positioned(profiles).map(([position, { name, description, file, problem }]) => (
          <li key={position}>
            <div className="beside">
              <span className="spacer">
                <ShownText text={name} />
              </span>
              <span className={`dim truncate ${file ? "mono" : "small"}`}>
                <ShownText text={file ?? words.builtIn} />
              </span>
            </div>
            <p className="profile-description dim small">
              <ShownText text={description} />
            </p>
            {problem && (
              <p className="form-problem small">
                <ShownText text={words.unusable(problem)} />
              </p>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
