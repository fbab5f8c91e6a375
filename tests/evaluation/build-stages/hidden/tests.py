import unittest

from builder.errors import BuildError, Cycle, UnknownTarget
from builder.plan import stages


class Stages(unittest.TestCase):
    def test_targets_come_as_early_as_they_can(self):
        graph = {"app": ["ui", "core", "docs"], "ui": ["core"], "docs": [], "core": [], "x": ["x", "missing"]}
        self.assertEqual(stages(graph, ["app", "ui"]), [["core", "docs"], ["ui"], ["app"]])
        self.assertEqual(stages(graph, []), [])

    def test_unknown_targets(self):
        self.assertRaises(UnknownTarget, stages, {}, ["a"])
        self.assertRaises(UnknownTarget, stages, {"a": ["b"]}, ["a"])

    def test_a_cycle_is_named_without_its_lead_in(self):
        with self.assertRaises(Cycle) as caught:
            stages({"top": ["a"], "a": ["leaf", "b"], "b": ["c"], "c": ["a"], "leaf": []}, ["top"])
        self.assertIsInstance(caught.exception, BuildError)
        self.assertIn(caught.exception.path, [list("abca"), list("bcab"), list("cabc")])

    def test_a_long_chain(self):
        graph = {f"t{n}": [f"t{n - 1}"] if n else [] for n in range(5000)}
        self.assertEqual(stages(graph, ["t4999"]), [[f"t{n}"] for n in range(5000)])
