import { useMutation } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import { useEffect, useRef } from "react";
import { Button } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { Provider } from "../../generated/api";
import { t } from "../../messages";
import { connectModel } from "../../state/models";
import { agentName } from "../../text/otherAgents";

/** The other agents that were found. One that answers becomes the default model. */
export function AgentOffer({ provider: { id, models } }: { provider: Provider }) {
  const wanted = useRef<AbortController>(null);
  useEffect(() => () => wanted.current?.abort(), []);
  const test = useMutation({
    mutationFn: (model: string) => {
      wanted.current = new AbortController();
      return connectModel(model, wanted.current.signal);
    },
  });

  function cancel() {
    wanted.current?.abort();
    test.reset();
  }

  return (
    <section className="models" aria-label={t.otherAgents.offer}>
      <h3 className="models-heading">{t.otherAgents.offer}</h3>
      <div className="setup-row setup-actions">
        {models.map((name) => (
          <Button key={name} disabled={test.isPending} onClick={() => test.mutate(`${id}/${name}`)}>
            <Bot />
            <ShownText text={t.otherAgents.use(agentName(`${id}/${name}`) ?? name)} />
          </Button>
        ))}
        {test.isPending && <Button onClick={cancel}>{t.common.cancel}</Button>}
      </div>
      {test.error && <ErrorNotice error={test.error} />}
      <p className="dim small" role="status">
        <ShownText
          text={test.isPending ? t.otherAgents.testing(agentName(test.variables) ?? "") : t.otherAgents.offerHint}
        />
      </p>
    </section>
  );
}
