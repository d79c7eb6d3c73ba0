"""When each question is next due. The browser imports this as a top-level module."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

AFTER_A_MISS = timedelta(minutes=10)  # the shortest gap that there is


def due(log: Sequence[tuple[float, int]]) -> int:
    """The time of the next review, from each past one's time and rating. Times are in ms."""
    from fsrs import Card, Rating, Scheduler  # Slow to import, and a build wants only the gap.

    scheduler = Scheduler(
        # A right first answer skips the first step, so the question returns on the next day.
        learning_steps=(AFTER_A_MISS, timedelta(days=1)),
        relearning_steps=(AFTER_A_MISS,),
        maximum_interval=365,
        enable_fuzzing=False,  # A log must give the same date whenever it is replayed.
    )
    card = Card(card_id=0)  # Without an id, fsrs sleeps to make a unique one.
    for time, rating in sorted(log):
        moment = datetime.fromtimestamp(time / 1000, UTC)
        card, _ = scheduler.review_card(card, Rating(rating), moment)
    return round(card.due.timestamp() * 1000)


def schedule(request: str) -> str:
    """The due time for each log in a JSON list."""
    return json.dumps([due(log) for log in json.loads(request)])
