"""The game of three doors, against hosts who follow different rules."""

from random import Random
from typing import NamedTuple, Self

from bayes.widgets._hosts import DOORS, HOSTS, NO_DOOR, RULES, may_open
from tinkerbook.kit import Choice, Memory, Node, Option, Seed, Widget, action, table, tag, value

REMEMBERED = 200
STAR = "M40 22l6 15 16 1-12 10 4 16-14-9-14 9 4-16-12-10 16-1z"


class Game(NamedTuple):
    """One round. `final` is NO_DOOR until the player has decided."""

    host: str
    prize: int
    pick: int
    opened: int
    final: int

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(text[:-4], *map(int, text[-4:]))

    def __str__(self) -> str:
        return "".join(map(str, self))

    @property
    def other(self) -> int:
        """The door that a switch leads to."""
        return next(door for door in DOORS if door not in (self.pick, self.opened))

    @property
    def move(self) -> str:
        if self.opened in (NO_DOOR, self.prize):
            return "No offer"
        return "Stayed" if self.final == self.pick else "Switched"


class MontyHall(Widget):
    """Pick a door, see another opened, then stay or switch. Each host has a score of his own."""

    prize = Option("prize")
    choose_host = Option(True)
    host = Choice("Host", HOSTS)
    log = Memory[tuple[str, ...]](
        (), pattern=f"({'|'.join(HOSTS)})[1-3]{{2}}[0-3]{{2}}", limit=REMEMBERED
    )
    on_stage = Memory(0, pattern="[01]")
    seed = Seed()

    def check(self) -> None:
        for game in map(Game.read, self.log[-1:]):
            is_lawful = game.opened in may_open(game.host, game.prize, game.pick)
            if not is_lawful or game.final == game.opened:
                raise ValueError("the last game breaks its host's rule")

    @value()
    def game(self) -> Game | None:
        """The round on show, if any."""
        last = Game.read(self.log[-1]) if self.log and self.on_stage else None
        return last if last and last.host == self.host else None

    @value()
    def finished(self) -> list[Game]:
        return [game for game in map(Game.read, self.log) if game.host == self.host and game.final]

    @value()
    def played(self) -> dict[str, int]:
        moves = [game.move for game in self.finished]
        return {move: moves.count(move) for move in ("Stayed", "Switched", "No offer")}

    @value()
    def offer(self) -> Game | None:
        """The round on show, while it waits for the player to stay or switch."""
        return self.game if self.game and not self.game.final else None

    # A door has an action for each thing that it can say. A tap on a picture that is behind then
    # does what the reader saw, or nothing: a second "Pick" is never taken for "Stay".

    @action(enabled=lambda self: not self.game)
    def pick(self, name: str) -> Self:
        if (door := int(name)) not in DOORS:
            raise ValueError("the doors are 1, 2 and 3")
        rng = Random(self.seed)
        prize = rng.choice(DOORS)
        opened = rng.choice(may_open(self.host, prize, door))
        final = door if opened in (NO_DOOR, prize) else NO_DOOR
        log = (*self.log, str(Game(self.host, prize, door, opened, final)))
        return self.but(log=log[-REMEMBERED:], on_stage=1)

    @action(enabled=lambda self: self.offer)
    def stay(self) -> Self:
        return self.ending_at(self.offer.pick) if self.offer else self

    @action(enabled=lambda self: self.offer)
    def switch(self) -> Self:
        return self.ending_at(self.offer.other) if self.offer else self

    @action()
    def choose(self, name: str) -> Self:
        """Whatever comes next at that door, for a solution to repeat: `choose(1)*22`."""
        if not self.offer:
            return self.again() if self.game else self.pick(name)
        moves = {self.offer.pick: self.stay, self.offer.other: self.switch}
        return moves.get(int(name), lambda: self)()

    @action("Play again", enabled=lambda self: self.game and self.game.final)
    def again(self) -> Self:
        return self.but(on_stage=0)

    def ending_at(self, door: int) -> Self:
        last = Game.read(self.log[-1])._replace(final=door)
        return self.but(log=(*self.log[:-1], str(last)))

    def door(self, door: int) -> Node:
        game = self.game
        words, is_open = "Pick", False
        if game:
            is_open = bool(game.final) or door == game.opened
            words = "Stay" if door == game.pick else "Switch"
            if is_open:
                words = self.prize.capitalize() if door == game.prize else "Empty"
        is_yours = game and door == (game.final or game.pick)
        look = "hollow c-grey" if is_open else "soft c-prior"
        drawing = [
            tag("rect", x=8, y=2, width=64, height=92, rx=3, class_=look),
            not is_open and tag("circle", cx=62, cy=54, r=4, class_="solid c-prior"),
            game and is_open and door == game.prize and tag("path", d=STAR, class_="solid c-teal"),
        ]
        picture = tag("svg", drawing, viewBox="0 0 80 96", width="100%", height=104)
        name = tag("span", f"{door}: yours " if is_yours else f"Door {door} ", class_="small")
        face = name, tag("span", picture, class_="canvas"), words
        if is_open or not game:
            # An open door cannot be pressed, but it shows the result, so it must not fade.
            return self.button("pick", face, argument=door, style="opacity:1")
        return self.button("stay" if door == game.pick else "switch", face)

    def view(self) -> Node:
        doors = tag("div", map(self.door, DOORS), class_="row")
        hosts = self.choose_host and self.control("host")
        return [hosts, doors, self.button("again", class_="primary")]

    def panel(self) -> Node:
        wins = [game.move for game in self.finished if game.final == game.prize]
        rows = [(move, count, wins.count(move)) for move, count in self.played.items()]
        if not self.choose_host:
            return table(("", "Games", "Won"), rows if rows[2][1] else rows[:2])
        rule = tag("p", f"This host {RULES[self.host]}.", class_="small")
        return [table(("", "Games", "Won"), rows), rule]

    def describe(self) -> Node:
        if not (game := self.game):
            return f"One door hides the {self.prize}. Pick one."
        if not game.final:
            return (
                f"You picked door {game.pick}. The host opens door {game.opened}, and it is"
                " empty. Stay or switch?"
            )
        story = f"You {game.move.lower()}."
        if game.move == "No offer":
            story = "The host makes no offer."
            if game.opened:
                story = f"The host opens door {game.opened}, and spoils the game."
        result = "You win" if game.final == game.prize else "You lose"
        return [story, " ", tag("b", result), f": the {self.prize} was behind door {game.prize}."]
