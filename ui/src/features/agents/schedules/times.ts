import { schedules as words } from "../../../messages/lazy";

const DAY_MS = 86_400_000;

/** As the host's clock has it, which a phone's may not. */
export function timeIn(zone: string, at: number): string {
  return words.time(at, known(zone));
}

export function tomorrowMorning(zone: string): string {
  // Swedish dates are written year first, as the engine takes them.
  return `${new Date(Date.now() + DAY_MS).toLocaleDateString("sv", { timeZone: known(zone) })} 09:00`;
}

/** A zone that the browser cannot name gives way to its own. */
function known(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
