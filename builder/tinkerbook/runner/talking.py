"""Making a job's calls in a child that speaks JSON."""

import json
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from .children import Child, Ended
from .jobs import Call, Job, Reply

Answer = Callable[[str, str], object]


def replies(child: Child, job: Job, seconds: float, answer: Answer) -> Iterator[Reply]:
    """Each call's reply, until one ends the job. `answer` deals with the child's own questions."""
    for call in job.calls:
        try:
            with child.within(seconds):
                told = converse(child, {"target": call.target, "payload": call.payload}, answer)
            reply = Reply(told["kind"], told["text"], _tidied(told["outputs"]))
        except Ended as end:
            child.close()
            reply = Reply("late" if end.is_late else "crashed")
        yield reply
        if ends(call, reply):
            return


def ends(call: Call, reply: Reply) -> bool:
    """Whether no call can follow this one."""
    if reply.kind in ("crashed", "late") or call.goes_on:
        return reply.kind in ("crashed", "late")
    return reply.kind == "raised" or json.loads(reply.text)["result"] != "ok"


def converse(child: Child, request: object, answer: Answer) -> Any:
    """The child's reply to a request."""
    child.send(json.dumps(request).encode())
    while "ask" in (message := json.loads(child.receive())):
        given = answer(*message["ask"])
        child.send(given if isinstance(given, bytes) else json.dumps(given).encode())
    return message


def _tidied(outputs: list[Any]) -> tuple[Any, ...]:
    """What is left after the last clearing, with each run of text joined."""
    start = max((at + 1 for at, (kind, _) in enumerate(outputs) if kind == "clear"), default=0)
    runs = groupby(outputs[start:], lambda output: output[0])
    return tuple((kind, "".join(text for _, text in run)) for kind, run in runs)
