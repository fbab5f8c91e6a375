import { ChevronDown, ChevronRight } from "lucide-react";

interface Props {
  label: string;
  open: boolean;
  onChange: (open: boolean) => void;
}

/** Opens and closes what lies under its row. A click anywhere in the nearest positioned ancestor counts. */
export function Fold({ label, open, onChange }: Props) {
  return (
    <button type="button" className="fold" aria-label={label} aria-expanded={open} onClick={() => onChange(!open)}>
      {open ? <ChevronDown /> : <ChevronRight />}
    </button>
  );
}
