"""A graph maps each target to the list of targets that it depends on."""

from .errors import UnknownTarget


def dependencies(graph, target):
    if target not in graph:
        raise UnknownTarget(target)
    return graph[target]


def order(graph, goal):
    done = []
    for dependency in dependencies(graph, goal):
        done += [target for target in order(graph, dependency) if target not in done]
    return [*done, goal]
