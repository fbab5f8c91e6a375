import type * as en from "../en/worktrees";
import { number } from "./numbers";

export const worktrees: typeof en.worktrees = {
  place: "工作位置",
  places: { checkout: "项目检出目录", worktree: "新工作树" },
  placeHints: { checkout: "直接编辑你正打开的文件", worktree: "位于独立分支的副本，稍后合并" },
  from: "基于",
  base: "基准分支",
  checkedOut: "当前检出",
  withChanges: (files) => `包含 ${number(files)} 个未提交的文件`,
  onlyOnCurrent: "只有基于当前检出的分支时，才能包含未提交的更改。",
  readingBranches: "正在读取分支…",
  noBranches: "此项目没有可用于创建工作树的 Git 分支。",
};
