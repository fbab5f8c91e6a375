import type { Todo, TodoStatus } from "../generated/api";
import { t } from "../messages";
import { positioned } from "./positioned";
import { ShownText } from "./ShownText";
import { type IconState, StateIcon } from "./StateIcon";

const ICONS: Record<TodoStatus, IconState> = { pending: "waiting", inProgress: "working", completed: "done" };

export function todoProgress(todos: Todo[]): string {
  return t.thread.todosDone(todos.filter(({ status }) => status === "completed").length, todos.length);
}

export function TodoList({ todos }: { todos: Todo[] }) {
  return (
    <ul className="todos">
      {positioned(todos).map(([position, { text, status }]) => (
        <li key={position} data-status={status}>
          <StateIcon state={ICONS[status]} label={t.thread.todoStatus[status]} />
          <span>
            <ShownText text={text} />
          </span>
        </li>
      ))}
    </ul>
  );
}
