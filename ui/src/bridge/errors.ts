import type { ApiError } from "../generated/api";
import { t } from "../messages";

/** Anything that is not the engine's own error has not passed the projection, so its text is not shown. */
export function toApiError(thrown: unknown): ApiError {
  if (isApiError(thrown)) return thrown;
  console.error(thrown);
  return { code: "internal", message: t.errors.internal, hint: t.errors.internalHint };
}

export function isApiError(value: unknown): value is ApiError {
  if (typeof value !== "object" || value === null) return false;
  return "code" in value && typeof value.code === "string" && "message" in value && typeof value.message === "string";
}
