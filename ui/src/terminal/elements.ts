/** The page is too small for a framework. Text is only ever set as text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Pressing it leaves the focus and the selection where they are. */
export function button(label: string, onclick: () => void, content: Node | string = label): HTMLButtonElement {
  const made = element("button", { type: "button", title: label, onclick }, content);
  made.setAttribute("aria-label", label);
  made.addEventListener("mousedown", (event) => event.preventDefault());
  return made;
}

const SHAPES = {
  search: "M3 11a8 8 0 1 0 16 0 8 8 0 1 0-16 0m18 10-4.3-4.3",
  up: "m18 15-6-6-6 6",
  down: "m6 9 6 6 6-6",
  close: "M18 6 6 18M6 6l12 12",
};

export function icon(shape: keyof typeof SHAPES): SVGElement {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", SHAPES[shape]);
  svg.append(path);
  return svg;
}
