"""A reason why a package cannot be had."""


class PackageFault(Exception):
    """It lies in the list of packages or, given a `line`, in the lock file."""

    def __init__(self, message: str, hint: str, line: int | None = None) -> None:
        super().__init__(message, hint, line)
        self.message, self.hint, self.line = message, hint, line
