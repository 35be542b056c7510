"""Times GTPyhop on the graph that greenroom-bench sends to stdin, and answers on the last line."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any, Literal, TypedDict

import gtpyhop

STRATEGIES = ("recursive_dfs", "iterative_greedy", "iterative_dfs_backtracking")

# GTPyhop's State has whatever attributes a domain gives it. Ours has `flags`, a set of bits.
State = Any
Task = tuple[str]


class Guard(TypedDict):
    mask: int
    bits: int


class Undercut(TypedDict):
    set: int
    unset: int
    guard: Guard


class Node(TypedDict):
    id: int
    kind: Literal["all", "any", "do"]
    guard: Guard
    undercut: Undercut | None
    toggles: int
    children: list["Node"]


class Request(TypedDict):
    root: Node
    checked_passes: int
    repetitions: int
    seconds: float


def action(name: str, toggles: int) -> Callable[[State], State]:
    def perform(state: State) -> State:
        state.flags ^= toggles
        return state

    perform.__name__ = name
    return perform


def method(node: Node, tasks: list[Task]) -> Callable[[State], list[Task] | None]:
    mask, bits, undercut = node["guard"]["mask"], node["guard"]["bits"], node["undercut"]
    if undercut is None:
        return lambda state: tasks if state.flags & mask == bits else None
    dear, rival_dear = undercut["set"], undercut["unset"]
    rival_mask, rival_bits = undercut["guard"]["mask"], undercut["guard"]["bits"]

    def unless_undercut(state: State) -> list[Task] | None:
        flags = state.flags
        if flags & mask != bits or (
            flags & dear and not flags & rival_dear and flags & rival_mask == rival_bits
        ):
            return None
        return tasks

    return unless_undercut


def declare(node: Node, toggles: dict[str, int]) -> list[Task]:
    """Declare a node, and return the tasks that stand for it: an `all` is a method's subtasks."""
    name = str(node["id"])
    if node["kind"] == "all":
        return [task for child in node["children"] for task in declare(child, toggles)]
    if node["kind"] == "any":
        methods = [method(child, declare(child, toggles)) for child in node["children"]]
        gtpyhop.declare_task_methods(name, *methods)
    else:
        toggles[name] = node["toggles"]
        gtpyhop.declare_actions(action(name, node["toggles"]))
    return [(name,)]


class Planner:
    """Plans pass after pass, each from the state that the last one left."""

    def __init__(self, tasks: list[Task], toggles: dict[str, int]) -> None:
        self.tasks, self.toggles = tasks, toggles
        self.state = gtpyhop.State("state", flags=0)
        self.seconds = 0.0

    def next_pass(self) -> list[int]:
        start = time.perf_counter()
        plan = gtpyhop.find_plan(self.state, self.tasks)
        self.seconds += time.perf_counter() - start
        for (name,) in plan:
            self.state.flags ^= self.toggles[name]
        return [int(name) for (name,) in plan]

    def rate(self, seconds: float) -> float:
        decisions, self.seconds = 0, 0.0
        while self.seconds < seconds:
            decisions += len(self.next_pass())
        return decisions / self.seconds


def main() -> None:
    request: Request = json.load(sys.stdin)
    gtpyhop.set_verbose_level(0)
    gtpyhop.set_current_domain(gtpyhop.Domain("graph"))
    toggles: dict[str, int] = {}
    tasks = declare(request["root"], toggles)
    answers = []
    for strategy in STRATEGIES:
        gtpyhop.set_recursive_planning(strategy)
        planner = Planner(tasks, toggles)
        acts = [act for _ in range(request["checked_passes"]) for act in planner.next_pass()]
        rates = [planner.rate(request["seconds"]) for _ in range(request["repetitions"])]
        answers.append({"acts": acts, "rate": statistics.median(rates)})
    print(json.dumps(answers))


if __name__ == "__main__":
    main()
