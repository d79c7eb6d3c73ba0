"""The kinds of question. Each is one class, which renders, marks and reveals."""

from .kind import Given, Kind, Mark, Place
from .number import Number
from .probability import Probability
from .words import Words

__all__ = ["Given", "Kind", "Mark", "Number", "Place", "Probability", "Words"]
