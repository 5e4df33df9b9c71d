"""The standard streams that a player is given."""

import io
from typing import NoReturn


class NoKeyboard(io.StringIO):
    def read(self, *_: object) -> NoReturn:
        raise EOFError("a player cannot use input(): all that it may know is in its view")

    readline = read


def stream_to(descriptor: int) -> io.TextIOWrapper:
    """It keeps nothing back, and closing it leaves the descriptor open."""
    file = io.FileIO(descriptor, "w", closefd=False)
    return io.TextIOWrapper(file, "utf-8", "backslashreplace", write_through=True)
