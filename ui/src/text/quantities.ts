import { t } from "../messages";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** A time that is still growing, in its largest whole unit. */
export function elapsed(ms: number): string {
  if (ms < MINUTE) return t.units.seconds(Math.max(0, Math.floor(ms / SECOND)));
  if (ms < HOUR) return t.units.minutes(Math.floor(ms / MINUTE));
  if (ms < DAY) return t.units.hours(Math.floor(ms / HOUR));
  return t.units.days(Math.floor(ms / DAY));
}

/** How long something took. */
export function duration(ms: number): string {
  if (ms < SECOND) return t.units.milliseconds(Math.round(ms));
  if (ms < 10 * SECOND) return t.units.seconds((ms / SECOND).toFixed(1));
  if (ms < MINUTE || ms >= DAY) return elapsed(ms);
  return `${elapsed(ms)} ${ms < HOUR ? elapsed(ms % MINUTE) : t.units.minutes(Math.floor((ms % HOUR) / MINUTE))}`;
}

export function ago(ms: number): string {
  return ms < MINUTE ? t.units.justNow : t.units.ago(elapsed(ms));
}

export function byteSize(bytes: number): string {
  const kilobytes = Math.ceil(bytes / 1024);
  if (kilobytes >= 1024 ** 2) return t.units.gigabytes((kilobytes / 1024 ** 2).toFixed(1));
  return kilobytes < 1024
    ? t.units.kilobytes(kilobytes)
    : t.units.megabytes((Math.ceil(kilobytes / 102.4) / 10).toString());
}

export function cost(micros: number): string {
  return micros > 0 && micros < 5000 ? t.units.underOneCent : t.units.dollars((micros / 1e6).toFixed(2));
}

export function lineCount(text: string): number {
  return text.replace(/\n$/, "").split("\n").length;
}
