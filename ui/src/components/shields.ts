import { type LucideIcon, ShieldCheck, ShieldHalf, ShieldOff } from "lucide-react";
import type { Confinement } from "../generated/api";

export const SHIELDS: Record<Confinement, LucideIcon> = {
  sandboxed: ShieldCheck,
  partlySandboxed: ShieldHalf,
  unsandboxed: ShieldOff,
};
