import { create } from "zustand";
import type { ThreadId } from "../generated/api";
import { showTab } from "./layout";

/** In CSS pixels. */
export const DEVICES = {
  fit: null,
  phone: { width: 390, height: 844 },
  tablet: { width: 820, height: 1180 },
  desktop: { width: 1280, height: 800 },
};

export type Device = keyof typeof DEVICES;

export const usePreviewChoices = create<{ ports: Record<ThreadId, number>; device: Device }>(() => ({
  ports: {},
  device: "fit",
}));

export function choosePort(thread: ThreadId, port: number): void {
  usePreviewChoices.setState(({ ports }) => ({ ports: { ...ports, [thread]: port } }));
}

export function showPort(thread: ThreadId, port: number): void {
  choosePort(thread, port);
  showTab("preview");
}
