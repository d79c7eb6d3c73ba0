"""A finger that scrolls over a slider changes nothing."""

import time

import pytest

from tests.rules.conftest import BROWSERS, until_caught_up

SLIDER = "#plank [type=range][data-name=width]"


# WebKit's driver sends a mouse in place of a finger.
@pytest.mark.parametrize("reader", [b for b in BROWSERS if b != "webkit"], indirect=True)
def test_a_swipe_up_leaves_a_slider_alone_and_one_along_it_moves_it(reader, workshop):
    def swipe(share, across, down):
        place = None  # The last swipe may have flung the page, and a touch would only stop it.
        while place != (place := reader.run("scrollY")):
            time.sleep(0.2)
        reader.show(SLIDER)
        track = reader.ask("e.getBoundingClientRect().toJSON()", SLIDER)
        x, y = int(track["x"] + share * track["width"]), int(track["y"] + track["height"] / 2)
        reader.swipe([(x + across * step, y + down * step) for step in range(12)])
        until_caught_up(reader)
        return float(reader.value("#plank [name=width]"))

    reader.go(workshop.url + "planks/")
    until_caught_up(reader)
    assert swipe(0.9, 0, -12) == 2.5
    assert reader.text(".total-xp") == "0 XP"
    assert swipe(0.12, 10, 0) > 5
