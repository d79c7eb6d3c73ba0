"""The review schedule, and its bundle."""

import io
import zipfile

from tinkerbook.review import review_bundle
from tinkerbook.review.tinkerbook_schedule import due

MINUTE, DAY = 60_000, 86_400_000


def test_a_right_answer_returns_next_day_and_a_miss_in_ten_minutes():
    assert (due([(0, 3)]), due([(0, 1)])) == (DAY, 10 * MINUTE)


def test_gaps_grow_to_a_year_and_a_miss_starts_again():
    log, gaps = [(0, 3)], []
    for _ in range(8):
        gaps.append(due(log) - log[-1][0])
        log.append((due(log), 3))
    assert gaps == sorted(gaps)
    assert gaps[-1] == 365 * DAY
    assert due(log[::-1]) == due(log)
    assert due([*log, (due(log), 1)]) == due(log) + 10 * MINUTE


def test_the_bundle_has_the_scheduler_without_the_kit_and_comes_with_its_licences():
    url, files, _ = review_bundle()
    names = zipfile.ZipFile(io.BytesIO(files[url])).namelist()
    tops = {name.split("/")[0] for name in names} - {"__pycache__"}
    assert tops == {"fsrs", "tinkerbook_schedule.py", "typing_extensions.py"}
    (licences,) = (data for name, data in files.items() if name != url)
    assert b"MIT License" in licences
    assert b"PYTHON SOFTWARE FOUNDATION" in licences
