import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { create } from "zustand";
import { call } from "../bridge/call";
import { toApiError } from "../bridge/errors";
import {
  type ApiError,
  type Attachment,
  type DraftSlot,
  type ImageId,
  type ImageSource,
  LIMITS,
} from "../generated/api";
import { t } from "../messages";
import { byteSize } from "../text/quantities";
import { slotKey } from "./drafts";

interface DraftImages {
  images: Attachment[];
  /** How many are on their way to the engine. */
  attaching: number;
  error: ApiError | null;
}

const NONE: DraftImages = { images: [], attaching: 0, error: null };

const useImages = create<Record<string, DraftImages>>(() => ({}));
/** Each slot's load and changes, one after another, so that its images keep their order. */
const work = new Map<string, Promise<void>>();

export function useDraftImages(slot: DraftSlot): DraftImages {
  useEffect(() => void loaded(slot), [slot]);
  return useImages((all) => all[slotKey(slot)] ?? NONE);
}

export function draftImages(slot: DraftSlot): DraftImages {
  return useImages.getState()[slotKey(slot)] ?? NONE;
}

export function useImageUrl(image: ImageId) {
  return useQuery({
    queryKey: ["image", image],
    queryFn: () => call("load_image", { image }),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 30_000,
  });
}

/** What is past a limit is refused before it is read. The other files are still attached. */
export function attachFiles(slot: DraftSlot, files: File[]): void {
  clearImageError(slot);
  for (const file of files) {
    if (!file.type.startsWith("image/")) refuse(slot, t.images.notAnImage(file.name));
    else if (file.size > LIMITS.imageBytes)
      refuse(slot, t.images.tooLarge(file.name, byteSize(file.size), byteSize(LIMITS.imageBytes)));
    else attach(slot, async () => ({ type: "bytes", base64: await base64Of(file) }));
  }
}

export function attachFrom(slot: DraftSlot, type: "clipboard" | "dialog"): void {
  clearImageError(slot);
  attach(slot, async () => ({ type }));
}

export function detachImage(slot: DraftSlot, image: ImageId): void {
  clearImageError(slot);
  inTurn(slot, async () => {
    await call("detach_image", { slot, image });
    dropImages(slot, [image]);
  });
}

/** For images that the engine has already taken out of the draft. */
export function dropImages(slot: DraftSlot, gone: ImageId[]): void {
  change(slot, ({ images }) => ({ images: images.filter(({ id }) => !gone.includes(id)) }));
}

/** For when the engine has put images into the draft. */
export function reloadImages(slot: DraftSlot): void {
  inTurn(slot, async () => {
    const images = await call("draft_images", slot);
    change(slot, () => ({ images }));
  });
}

export async function imagesSaved(): Promise<void> {
  await Promise.all(work.values());
}

export function clearImageError(slot: DraftSlot): void {
  change(slot, () => ({ error: null }));
}

function attach(slot: DraftSlot, source: () => Promise<ImageSource>): void {
  const now = draftImages(slot);
  if (now.images.length + now.attaching >= LIMITS.images) {
    refuse(slot, t.images.tooMany(LIMITS.images));
    return;
  }
  change(slot, ({ attaching }) => ({ attaching: attaching + 1 }));
  inTurn(slot, async () => {
    try {
      const image = await call("attach_image", { slot, source: await source() });
      if (image)
        change(slot, ({ images }) => (images.some(({ id }) => id === image.id) ? {} : { images: [...images, image] }));
    } finally {
      change(slot, ({ attaching }) => ({ attaching: attaching - 1 }));
    }
  });
}

function loaded(slot: DraftSlot): Promise<void> {
  const last =
    work.get(slotKey(slot)) ??
    call("draft_images", slot).then(
      (images) => change(slot, () => ({ images })),
      (error: ApiError) => change(slot, () => ({ error })),
    );
  work.set(slotKey(slot), last);
  return last;
}

function inTurn(slot: DraftSlot, step: () => Promise<void>): void {
  const fail = (thrown: unknown) => change(slot, () => ({ error: toApiError(thrown) }));
  work.set(slotKey(slot), loaded(slot).then(step).catch(fail));
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ""));
    reader.onerror = () => reject(refusal(t.images.unreadable(file.name)));
    reader.readAsDataURL(file);
  });
}

function refusal(message: string): ApiError {
  return { code: "invalidInput", message, hint: null };
}

function refuse(slot: DraftSlot, message: string): void {
  change(slot, () => ({ error: refusal(message) }));
}

function change(slot: DraftSlot, part: (now: DraftImages) => Partial<DraftImages>): void {
  const now = draftImages(slot);
  useImages.setState({ [slotKey(slot)]: { ...now, ...part(now) } });
}
