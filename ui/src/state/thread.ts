import { createThreadWatch } from "./threadWatch";

/** The thread in the window. The others cost a row in the overview and nothing more. */
export const openThreadWatch = createThreadWatch();

export const { useThread, watchThread, loadOlder } = openThreadWatch;
