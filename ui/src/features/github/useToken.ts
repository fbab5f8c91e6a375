import { useMutation } from "@tanstack/react-query";
import { call } from "../../bridge/call";
import type { ProjectId } from "../../generated/api";
import { queryClient } from "../../state/queries";

/** The token never comes here: the engine reads the clipboard. All that is shown of GitHub is then read anew. */
export function useToken(project: ProjectId) {
  return useMutation({
    async mutationFn(name: "paste_github_token" | "forget_github_token") {
      await call(name, { project });
      await queryClient.invalidateQueries({ queryKey: ["github"] });
    },
  });
}
