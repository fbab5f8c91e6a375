/** A short selector that matches only this element, made of the names that its source is likeliest to hold. */
export function selectorOf(element: Element): string {
  let selector = "";
  for (let at: Element | null = element; at; at = at.parentElement) {
    selector = selector === "" ? stepTo(at) : `${stepTo(at)} > ${selector}`;
    // A lone tag may be unique, and still says too little.
    if (/[#.[>]/.test(selector) && document.querySelectorAll(selector).length === 1) break;
  }
  return selector;
}

function stepTo(element: Element): string {
  const id = element.getAttribute("id");
  const testId = element.getAttribute("data-testid");
  const classes = [...element.classList].filter((name) => /^[a-z][\w-]*$/i.test(name)).slice(0, 2);
  const tag = CSS.escape(element.localName);
  const step = id
    ? `${tag}#${CSS.escape(id)}`
    : testId
      ? `${tag}[data-testid="${CSS.escape(testId)}"]`
      : [tag, ...classes].join(".");
  const siblings = [...(element.parentElement?.children ?? [])].filter((own) => own.localName === element.localName);
  const hasTwin = siblings.some((sibling) => sibling !== element && sibling.matches(step));
  return hasTwin ? `${step}:nth-of-type(${siblings.indexOf(element) + 1})` : step;
}
