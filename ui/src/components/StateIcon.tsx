import type { ThreadState } from "../generated/api";

const SHAPES = {
  working: (
    <>
      <circle cx="7" cy="7" r="4.75" />
      <path d="M7 2.25a4.75 4.75 0 0 0 0 9.5Z" fill="currentColor" stroke="none" />
    </>
  ),
  needsInput: <path d="M7 2.2 11.8 7 7 11.8 2.2 7Z" fill="currentColor" />,
  done: <path d="m2.75 7.5 3 3 5.5-6.75" />,
  failed: <path d="m3.5 3.5 7 7m0-7-7 7" />,
  stopped: <rect x="3.5" y="3.5" width="7" height="7" rx="1" fill="currentColor" />,
  interrupted: <path d="M5 3.25v7.5m4-7.5v7.5" />,
  waiting: <circle cx="7" cy="7" r="4.75" />,
  refused: <path d="M3.65 3.65a4.75 4.75 0 1 0 6.7 6.7 4.75 4.75 0 0 0-6.7-6.7l6.7 6.7" />,
  unanswered: (
    <>
      <circle cx="7" cy="7" r="4.75" />
      <path d="M7 4.75V7l1.5 1" strokeWidth="1.25" />
    </>
  ),
  unknown: <path d="M4.75 4.75a2.25 2.25 0 1 1 3.4 1.95C7.4 7.15 7 7.6 7 8.5m0 2.75v.01" />,
} satisfies Record<ThreadState, unknown> & Record<string, unknown>;

export type IconState = keyof typeof SHAPES;

/** Each state has a shape of its own, so colour is never the only sign. */
export function StateIcon({ state, label }: { state: IconState; label?: string }) {
  return (
    <svg
      className="state-icon"
      data-state={state}
      viewBox="0 0 14 14"
      fill="none"
      stroke="currentColor"
      strokeWidth="1.5"
      strokeLinecap="round"
      strokeLinejoin="round"
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {SHAPES[state]}
    </svg>
  );
}
