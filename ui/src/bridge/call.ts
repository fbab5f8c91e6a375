import type { Calls } from "../generated/api";
import { toApiError } from "./errors";
import { transport } from "./transport";

/** Runs a command. It rejects only with an `ApiError`. */
export async function call<Name extends keyof Calls>(
  name: Name,
  input: Calls[Name]["input"],
): Promise<Calls[Name]["output"]> {
  try {
    return await transport().call(name, input);
  } catch (thrown) {
    throw toApiError(thrown);
  }
}
