import type { ReactNode } from "react";
import { t } from "../../messages";
import { useExtensionCommand } from "../../state/extensions";
import { FieldsForm } from "./FieldsForm";

export function AddServer() {
  const { title, action, name, target, example } = t.extensions.addServer;
  const { mutate, isPending, error } = useExtensionCommand("add_extension", "server");
  return (
    <Adding title={title}>
      <FieldsForm
        fields={{ name: { label: name, narrow: true }, target: { label: target, placeholder: example } }}
        action={action}
        pending={isPending}
        error={error}
        onSubmit={(values, onSuccess) => mutate({ type: "server", ...values }, { onSuccess })}
      />
    </Adding>
  );
}

export function AddAgent() {
  const { title, action, name, command, example } = t.extensions.addAgent;
  const { mutate, isPending, error } = useExtensionCommand("add_extension", "agent");
  return (
    <Adding title={title}>
      <FieldsForm
        fields={{ name: { label: name, narrow: true }, command: { label: command, placeholder: example } }}
        action={action}
        pending={isPending}
        error={error}
        onSubmit={(values, onSuccess) => mutate({ type: "agent", ...values }, { onSuccess })}
      />
    </Adding>
  );
}

export function AddSearch() {
  const { title, action, url, example } = t.extensions.addSearch;
  const { mutate, isPending, error } = useExtensionCommand("add_extension", "web");
  return (
    <Adding title={title}>
      <FieldsForm
        fields={{ url: { label: url, placeholder: example } }}
        action={action}
        pending={isPending}
        error={error}
        onSubmit={(values, onSuccess) => mutate({ type: "searxng", ...values }, { onSuccess })}
      />
    </Adding>
  );
}

function Adding({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section>
      <div>
        <h2>{title}</h2>
        <p className="dim">{t.extensions.addHint}</p>
      </div>
      {children}
    </section>
  );
}
