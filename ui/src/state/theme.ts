import { create } from "zustand";

/** The theme on screen, for the frames that the window's styles do not reach. */
export const useShownTheme = create<"light" | "dark">(() => "light");
