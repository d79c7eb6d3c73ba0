"""Demos, and the sentences and challenges that follow them."""

from . import challenges, live, widgets  # noqa: F401 (importing a module registers what is in it)
