import { useQuery } from "@tanstack/react-query";
import { Failed, Loading } from "../../components/Empty";
import { t } from "../../messages";
import { pluginSourcesQuery } from "../../state/extensions";
import { Marketplaces } from "./Marketplaces";
import { Publishers } from "./Publishers";

export function PluginSources() {
  const { data, error, refetch } = useQuery(pluginSourcesQuery);
  return (
    <>
      {error && (
        <section>
          <Failed title={t.plugins.sourcesFailed} error={error} onRetry={refetch} />
        </section>
      )}
      {!data && !error && <Loading />}
      {data && <Marketplaces marketplaces={data.marketplaces} />}
      {data && <Publishers publishers={data.publishers} />}
    </>
  );
}
