// The part of the catalogue that only lazily loaded views import, so that the first frame does not carry it.
export { doctor } from "./en/doctor";
export { github } from "./en/github";
export { pairing } from "./en/pairing";
export { remote } from "./en/remote";
export { schedules } from "./en/schedules";
export { usageReport } from "./en/usageReport";
