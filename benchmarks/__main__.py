"""`python -m benchmarks [authors] [readers] [science]` prints Markdown tables, by default all."""

from importlib import import_module

import click

from .generators import MissingPeer

PARTS = ("authors", "readers", "science")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(parts: tuple[str, ...]) -> None:
    """Measure Tinkerbook beside its peers. Leave the machine idle meanwhile."""
    for part in parts or PARTS:
        try:
            click.echo(f"## {part.title()}\n\n{import_module(f'benchmarks.{part}').run()}\n")
        except MissingPeer as missing:
            raise click.ClickException(str(missing)) from None


if __name__ == "__main__":
    main()
