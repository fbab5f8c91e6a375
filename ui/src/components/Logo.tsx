/** The app's icon in the theme's colours. */
export function Logo({ size }: { size: number }) {
  return (
    <svg viewBox="16 16 480 480" width={size} height={size} aria-hidden="true">
      <rect x="16" y="16" width="480" height="480" rx="112" fill="var(--accent)" />
      <g fill="none" stroke="var(--on-accent)" strokeLinecap="round" strokeLinejoin="round">
        <circle cx="248" cy="184" r="88" strokeWidth="32" />
        <path d="M160 184H336M248 96V272" strokeWidth="18" />
        <path d="M338 176 364 328" strokeWidth="24" />
        <path d="M116 376 396 324" strokeWidth="34" />
        <path d="M256 366 292 420H220Z" fill="var(--on-accent)" strokeWidth="12" />
      </g>
      <circle cx="248" cy="184" r="28" fill="var(--on-accent)" />
    </svg>
  );
}
