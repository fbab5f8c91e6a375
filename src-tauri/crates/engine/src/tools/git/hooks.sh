#!/usr/bin/env bash
# Runs a commit's hooks as Git would, where Git's folder may be read-only.
#   before FOLDER MESSAGE TREE  leaves in FOLDER the final message, the tree that is then staged, and its new objects
#   after                       runs post-commit
set -euo pipefail
cd "$(git rev-parse --show-toplevel)"
hooks=$(git rev-parse --git-path hooks)
hook() { [[ ! -x $hooks/$1 ]] || "$hooks/$1" "${@:2}"; }

if [[ $1 == after ]]; then
  hook post-commit
  exit
fi

own=$2
mkdir -p "$own/git/objects/info"
printf '%s\n' "$3" >"$own/message"
echo "$4" >"$own/tree"
if [[ -x $hooks/pre-commit ]]; then
  # Formatters stash and stage, so the hook gets a copy of the repository that it can write to.
  private=$(git rev-parse --absolute-git-dir)
  common=$(cd "$(git rev-parse --git-common-dir)" && pwd)
  for part in "$common"/{config,info,packed-refs,refs,reftable,shallow} "$private"/{HEAD,MERGE_HEAD,index,sharedindex.*}; do
    [[ ! -e $part ]] || cp -Rp "$part" "$own/git"
  done
  echo "$common/objects" >"$own/git/objects/info/alternates"
  export GIT_DIR=$own/git GIT_WORK_TREE=$PWD
  hook pre-commit
  git write-tree >"$own/tree"
  { cat "$own/tree" && echo "^$4"; } | git pack-objects --quiet --revs --local --stdout >"$own/pack"
fi
hook prepare-commit-msg "$own/message" message
hook commit-msg "$own/message"
