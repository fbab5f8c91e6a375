import { t } from "../../messages";

export function GettingAModel({ keychain }: { keychain: boolean }) {
  const { getKey, pasteKeyStep, setVariableStep, getLocal, findLocalStep } = t.models;
  return (
    <section className="getting" aria-label={t.models.noneFound}>
      <h3>{t.models.noneFound}</h3>
      <Way title={t.models.withKey} steps={[getKey, keychain ? pasteKeyStep : setVariableStep]} />
      <Way title={t.models.withLocal} steps={[getLocal, findLocalStep]} />
    </section>
  );
}

function Way({ title, steps }: { title: string; steps: string[] }) {
  return (
    <div>
      <p>{title}</p>
      <ol>
        {steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
    </div>
  );
}
