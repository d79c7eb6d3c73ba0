"""A question's task list, as its options."""

from collections.abc import Sequence
from contextlib import suppress

from ...book.addresses import fingerprint
from ...kit import Unreadable, read
from ...kit.questions import Given
from ...kit.questions.choice import Alternative, Choices
from ...lesson.host import TaskLists
from ...lesson.page import Page
from ...lesson.plain import plain
from ...markup import Task
from ..arguments import flag
from .keys import faults_at
from .version import Version


def add_choices(version: Version, page: Page, tasks: Sequence[Task]) -> None:
    """Make `tasks` the way to answer."""
    if version.choices:
        page.fault(tasks[0].line, "a question has one list of options", "indent the feedback")
    with page.within(TaskLists()):
        options = [_alternative(page, task) for task in tasks]
    _refuse_twins(page, tasks, options)
    many = flag(version.block, page, "multiple", default=sum(t.checked for t in tasks) > 1)
    version.choices = Choices(Given(options, options={"multiple": ""} if many else {}))
    version.identity = sorted(task.label.text for task in tasks if task.checked)
    with faults_at(version.block, page, tasks[0].line):
        version.choices.check()


def _alternative(page: Page, task: Task) -> Alternative:
    label = page.inline(task.label.text, task.line)
    # An option is stored by its words, so that reordering the options loses no one's answer.
    value = fingerprint(" ".join(task.label.text.split()).encode())
    spoken = plain(label) if "<math" in label else None  # Browsers leave formulas out of a name.
    return Alternative(value, label, task.checked, page.blocks(task.rest), spoken)


def _refuse_twins(page: Page, tasks: Sequence[Task], options: Sequence[Alternative]) -> None:
    """Options that are computed can come out alike, though they are written differently."""
    seen: dict[object, int] = {}
    is_computed = any("eval" in task.label.text for task in tasks)
    for task, option in zip(tasks, options, strict=True):
        looks: list[object] = [option.value, " ".join(option.label.split())]
        if is_computed and "/" not in (words := plain(option.label)):  # 2/4 may stand beside 1/2.
            with suppress(Unreadable):
                looks.append((read(words).value, "%" in words))
        if first := next((seen[look] for look in looks if look in seen), None):
            message = f"this option, {plain(option.label)!r}, repeats the one on line {first}"
            page.fault(task.line, message, "change one of them, or the numbers that :fresh: draws")
        seen |= dict.fromkeys(looks, task.line)
