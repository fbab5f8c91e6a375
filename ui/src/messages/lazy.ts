// The part of the catalogue that only lazily loaded views import, so that the first frame does not carry it.
import { doctor as englishDoctor } from "./en/doctor";
import { github as englishGithub } from "./en/github";
import { language as englishLanguage } from "./en/language";
import { pairing as englishPairing } from "./en/pairing";
import { remote as englishRemote } from "./en/remote";
import { schedules as englishSchedules } from "./en/schedules";
import { usageReport as englishUsageReport } from "./en/usageReport";
import { translation } from "./translation";

export const doctor = translation?.doctor ?? englishDoctor;
export const github = translation?.github ?? englishGithub;
export const language = translation?.language ?? englishLanguage;
export const pairing = translation?.pairing ?? englishPairing;
export const remote = translation?.remote ?? englishRemote;
export const schedules = translation?.schedules ?? englishSchedules;
export const usageReport = translation?.usageReport ?? englishUsageReport;
