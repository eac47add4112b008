"""Fails if modules import each other in a circle, even only for type checking."""

import sys
from graphlib import CycleError, TopologicalSorter

import grimp

graph = grimp.build_graph("companion", "calibration", cache_dir=None)
try:
    TopologicalSorter({module: graph.find_modules_directly_imported_by(module) for module in graph.modules}).prepare()
except CycleError as error:
    sys.exit("A circle of imports: " + " -> ".join(reversed(error.args[1])))
