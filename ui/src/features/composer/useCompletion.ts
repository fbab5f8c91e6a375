import { type ChangeEvent, type ComponentProps, type RefObject, useId, useLayoutEffect, useRef, useState } from "react";
import { isComposing } from "../../components/keyboard";
import { optionAfterKey } from "../../components/Option";
import type { ProjectId, WorkspaceId } from "../../generated/api";
import { draftText, setDraft } from "../../state/drafts";
import { usePathMatches } from "../../state/search";
import type { MessageSlot } from "../../state/sending";
import { intentOf } from "../../text/intent";
import { type Edit, mentionAt, withLinesJoined, withMention } from "../../text/mentions";
import { restoreSpans, spellOut } from "../../text/spans";
import type { Completions, Suggestion } from "./Completions";
import { useSlashCommands } from "./useSlashCommands";

/** Completes `@` mentions and `/` commands in the box. Only typing opens the list, so a restored draft does not. */
export function useCompletion(
  box: RefObject<HTMLTextAreaElement | null>,
  slot: MessageSlot,
  text: string,
  project: ProjectId,
  workspace: WorkspaceId,
  model: string,
) {
  const id = useId();
  /** The last edit, for as long as the caret has stayed there. */
  const [typed, setTyped] = useState<Edit & { slot: MessageSlot }>();
  const [chosen, setChosen] = useState(0);
  const lastMention = useRef<string>(undefined);
  const wantedCaret = useRef<number>(undefined);

  useLayoutEffect(() => {
    if (wantedCaret.current !== undefined) box.current?.setSelectionRange(wantedCaret.current, wantedCaret.current);
    wantedCaret.current = undefined;
  });

  const caret = typed?.slot === slot && typed.text === text ? typed.caret : undefined;
  const mention = caret !== undefined && isPrompt(text) ? mentionAt(text, caret) : undefined;
  const paths = usePathMatches(workspace, mention && restoreSpans(mention.query));
  const commands = useSlashCommands(project, slot, model, caret === undefined ? "" : text);
  const suggestions: Suggestion[] = mention ? (paths.data ?? []) : commands;
  const open = mention !== undefined || commands.length > 0;
  const active = Math.min(chosen, suggestions.length - 1);
  const leave = () => setTyped(undefined);

  function apply(edit: Edit) {
    setDraft(slot, edit.text);
    setTyped({ ...edit, slot });
    setChosen(0);
  }

  function rewrite(edit: Edit) {
    wantedCaret.current = edit.caret;
    apply(edit);
  }

  function choose(suggestion: Suggestion | undefined) {
    if (!suggestion) return;
    if ("name" in suggestion) rewrite({ text: `/${suggestion.name} `, caret: `/${suggestion.name} `.length });
    else if (mention) {
      lastMention.current = spellOut(suggestion.mention);
      rewrite(withMention(text, mention, lastMention.current));
    }
  }

  /** A quick typist is ahead of the list, and means the best match for all that was typed. */
  async function chooseWhenKnown() {
    const { data: matches } = await paths.refetch({ cancelRefetch: false });
    if (draftText(slot) === text) choose(matches?.[0]);
  }

  /** Whether the key was for the list. */
  function takesKey(event: KeyboardEvent): boolean {
    if (!open || isComposing(event) || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return false;
    const next = optionAfterKey(event.key, active, suggestions.length);
    const suggestion = suggestions[active];
    if (next !== undefined) setChosen(next);
    else if (event.key === "Escape") leave();
    else if (event.key !== "Enter" && event.key !== "Tab") return false;
    else if (mention && paths.isFetching && chosen === 0) void chooseWhenKnown();
    // A command that is typed in full is run.
    else if (!suggestion || (event.key === "Enter" && "name" in suggestion && isComplete(text, suggestion.name)))
      return false;
    else choose(suggestion);
    return true;
  }

  const field = {
    "aria-autocomplete": "list",
    "aria-controls": open ? id : undefined,
    "aria-activedescendant": open && active >= 0 ? `${id}-${active}` : undefined,
    onChange({ target }: ChangeEvent<HTMLTextAreaElement>) {
      const edit = { text: target.value, caret: target.selectionStart };
      const joined = lastMention.current && withLinesJoined(edit, lastMention.current);
      if (joined) rewrite(joined);
      else apply(edit);
    },
    onSelect({ currentTarget: { value, selectionStart } }) {
      // An event can come before the render that follows an edit.
      setTyped((last) =>
        last?.text === value && last.caret !== selectionStart && wantedCaret.current === undefined ? undefined : last,
      );
    },
  } satisfies ComponentProps<"textarea">;

  const list: ComponentProps<typeof Completions> | undefined = open
    ? {
        id,
        suggestions,
        active,
        files: mention && { looking: paths.isFetching, error: paths.error },
        onActivate: setChosen,
        onChoose: choose,
      }
    : undefined;
  return { field, list, takesKey, leave };
}

/** `/mode` alone goes on to list the modes. */
function isComplete(text: string, command: string): boolean {
  return text === `/${command}` && command !== "mode";
}

function isPrompt(text: string): boolean {
  const intent = intentOf(text);
  return intent.type === "message" && intent.kind === "prompt";
}
