import assert from "node:assert/strict";
import { test } from "node:test";
import { Board } from "../start/src/board.js";

const shown = (board) => `${board.cards("todo").join("")}|${board.cards("done").join("")}`;

function filled() {
  const board = new Board(["todo", "done"]);
  for (const card of "abc") board.add("todo", card);
  return board;
}

test("a move is one step in both directions", () => {
  const board = filled();
  board.move("b", "done", 0);
  assert.deepEqual([board.undo(), shown(board)], [true, "abc|"]);
  assert.deepEqual([board.redo(), shown(board), board.redo()], [true, "ac|b", false]);
  assert.equal(new Board([]).undo(), false);
});

test("only a real change discards the redo", () => {
  const board = filled();
  board.undo();
  assert.throws(() => board.move("a", "nowhere", 0));
  board.group(() => board.cards("todo"));
  assert.deepEqual([shown(board), board.redo(), shown(board)], ["ab|", true, "abc|"]);
  board.undo();
  board.remove("a");
  assert.equal(board.redo(), false);
});

test("nested groups are one step, without one that failed", () => {
  const board = filled();
  const failing = () => {
    board.remove("c");
    throw new Error("cancelled");
  };
  board.group(() => {
    board.remove("a");
    board.group(() => board.add("done", "d"));
    assert.throws(() => board.group(failing), /cancelled/);
  });
  assert.deepEqual([shown(board), board.undo(), shown(board)], ["bc|d", true, "abc|"]);
});
