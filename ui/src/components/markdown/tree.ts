import type { Element, ElementContent, Root } from "hast";
import { spellOut } from "../../text/spans";

/** Wraps each text that holds a span in a `span` element, which Markdown itself never makes. */
export function rehypeSpans() {
  return function wrap(parent: Root | Element): void {
    for (const [index, child] of parent.children.entries()) {
      if (child.type === "element") wrap(child);
      else if ((child.type === "text" || child.type === "raw") && spellOut(child.value) !== child.value) {
        const text = { type: "text", value: child.value } as const;
        parent.children[index] = { type: "element", tagName: "span", properties: {}, children: [text] };
      }
    }
  };
}

export function textOf(node: ElementContent | undefined): string {
  if (node?.type === "element") return node.children.map(textOf).join("");
  return node?.type === "text" ? node.value : "";
}

/** The name after a code block's opening fence. */
export function languageOf(pre: Element | undefined): string {
  const code = pre?.children[0];
  return code?.type === "element" ? String(code.properties.className ?? "").replace(/^language-/, "") : "";
}
