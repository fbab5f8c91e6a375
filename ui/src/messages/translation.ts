import { LANGUAGE } from "./choice";

/** The catalogue that takes the place of the English one, if any does. In English nothing is loaded or waited for. */
export const translation = LANGUAGE === "zh-CN" ? await import("./zh") : undefined;
