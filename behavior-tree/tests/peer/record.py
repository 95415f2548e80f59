"""Runs random trees in BehaviorTree.CPP 4.8.2, and prints what happens.

    pip install behaviortreepy==0.1.4
    python record.py 120 > recorded.txt

Each tree takes two lines: its XML, and its steps. A step is the values of the variables a and b,
the calls to leaves (name and answer, or name and ! for a halt), the tree's status (H where the
tree is halted instead of ticked), and the counter n that the post-scripts raise.

In a longer recording about 4 trees in 1,000 differ from this crate, because BehaviorTree.CPP
treats a node that was skipped through its children as still running.
"""

import itertools
import random
import sys
from collections.abc import Iterator
from typing import Any

from behaviortreepy import BehaviorTreeFactory, Blackboard, NodeStatus

STATUS = {"S": NodeStatus.SUCCESS, "F": NodeStatus.FAILURE, "R": NodeStatus.RUNNING, "K": NodeStatus.SKIPPED}
LETTER = {status: letter for letter, status in STATUS.items()}
STEPS = 12

CHAINS = [
    "Sequence",
    "ReactiveSequence",
    "SequenceWithMemory",
    "AsyncSequence",
    "Fallback",
    "ReactiveFallback",
    "AsyncFallback",
]
CONTROLS = [(kind, count) for kind in CHAINS for count in (2, 3)] + [
    ("Parallel", 3),
    ('Parallel success_count="1" failure_count="-1"', 2),
    ('Parallel success_count="2" failure_count="2"', 3),
    ("ParallelAll", 2),
    ('ParallelAll max_failures="-2"', 3),
    ("IfThenElse", 2),
    ("IfThenElse", 3),
    ("WhileDoElse", 2),
    ("WhileDoElse", 3),
    ('Switch2 variable="{a_as_text}" case_1="0" case_2="1"', 3),
]
DECORATORS = [
    "Inverter",
    "ForceSuccess",
    "ForceFailure",
    "KeepRunningUntilFailure",
    'Repeat num_cycles="3"',
    'Repeat num_cycles="-1"',
    'RetryUntilSuccessful num_attempts="2"',
    'RunOnce then_skip="false"',
    'Precondition if="a!=0" else="FAILURE"',
]
SKIPPING = ['_skipIf="a==0"', '_while="b!=0"']
HOOKS = [
    '_failureIf="a==1"',
    '_successIf="b==1"',
    '_onHalted="n+=1"',
    '_onFailure="n+=10"',
    '_onSuccess="n+=100"',
    '_post="n+=1000"',
]


def node(rng: random.Random, depth: int, names: Iterator[int], may_skip: bool, root: bool = False) -> str:
    """BehaviorTree.CPP throws if the condition of an if node is skipped."""
    hook = " " + rng.choice(HOOKS + SKIPPING * 3 * may_skip) if rng.random() < 0.2 and not root else ""
    if depth == 0 or (not root and rng.random() < 0.3):
        return f'<Do name="{next(names)}"{hook}/>'
    head, count = rng.choice(CONTROLS + [(decorator, 1) for decorator in DECORATORS])
    kind = head.split()[0]
    # These nodes keep stale state unless their first child ends at once; see the manual.
    checks = kind in ("WhileDoElse", "Precondition") or (kind, count) == ("IfThenElse", 2)
    children = [f'<Is name="{next(names)}"/>'] if checks else []
    for index in range(len(children), count):
        children.append(node(rng, depth - 1, names, may_skip and (kind, index) != ("IfThenElse", 0)))
    return f"<{head}{hook}>{''.join(children)}</{kind}>"


def record(seed: int) -> None:
    rng = random.Random(seed)
    body = node(rng, 3, itertools.count(), True, root=True)
    calls: list[str] = []

    def tick(leaf: Any, answers: str = "SSSRRRFF") -> NodeStatus:
        answer = rng.choice(answers)
        calls.append(leaf.name() + answer)
        return STATUS[answer]

    factory = BehaviorTreeFactory()
    factory.register_simple_stateful_action("Do", tick, tick, lambda leaf: calls.append(leaf.name() + "!"))
    factory.register_simple_condition("Is", lambda leaf: tick(leaf, "SSF"))
    board = Blackboard.create()
    board.set_int("n", 0)
    try:
        tree = factory.create_tree_from_text(
            f'<root BTCPP_format="4"><BehaviorTree ID="T">{body}</BehaviorTree></root>', board
        )
    except RuntimeError as error:
        if "more than one async child" in str(error):
            return
        raise
    steps = []
    for _ in range(STEPS):
        a, b = rng.randrange(3), rng.randrange(3)
        board.set_int("a", a)
        board.set_int("b", b)
        board.set_string("a_as_text", str(a))
        # Halting a whole tree runs _onHalted on idle nodes too, and twice on running ones.
        if rng.random() < 0.08 and "_onHalted" not in body:
            tree.halt_tree()
            status = "H"
        else:
            status = LETTER[tree.tick_exactly_once()]
        steps.append(f"{a}{b}:{','.join(calls)}:{status}:{board.get_int('n')}")
        calls.clear()
    tree.halt_tree()
    print(body, " ".join(steps), sep="\n")


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        record(seed)
