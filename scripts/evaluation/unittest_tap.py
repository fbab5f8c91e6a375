"""Runs inside the judge's sandbox: runs one `unittest` file, and prints a line of TAP for each test that passes."""

import os
import runpy
import sys
import unittest


class Result(unittest.TestResult):
    def addSuccess(self, test: unittest.TestCase) -> None:
        super().addSuccess(test)
        print(f"\nok {self.testsRun} - {test.id()}", file=sys.__stdout__, flush=True)


def main() -> int:
    # Last on the path, so that no file of the project stands in for a module of the standard library.
    sys.path.append(os.getcwd())
    found = runpy.run_path(sys.argv[1], run_name="hidden").values()
    cases = [case for case in found if isinstance(case, type) and issubclass(case, unittest.TestCase)]
    suite = unittest.TestSuite(map(unittest.defaultTestLoader.loadTestsFromTestCase, cases))
    result = Result()
    result.buffer = True
    suite.run(result)
    for test, traceback in result.errors + result.failures:
        print(f"not ok - {test.id()}\n{traceback}")
    return 0 if result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
