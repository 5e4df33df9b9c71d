"""From what a terminal sends to the keys that a person meant: no held key, paste or stray code."""

import time
import unicodedata
from collections import deque
from collections.abc import Callable
from itertools import dropwhile

from ..text.width import plain_spaces

ESCAPE = "\x1b"
ENTER = "\n"
BACKSPACES = ("\x7f", "\b")
PASTED = "\0"  # Marks the text of a paste.
CTRL_D = "\x04"
CTRL_U = "\x15"
TAB = "\t"
# Only typing hears these keys. Their names start with a control character, so they are never text.
UP, DOWN, RIGHT, LEFT = "\1up", "\1down", "\1right", "\1left"
HOME, END, DELETE = "\1home", "\1end", "\1delete"
NAMED_KEYS = {UP, DOWN, RIGHT, LEFT, HOME, END, DELETE}

# What follows `ESC [` or `ESC O`. Terminals differ, and any form may come whatever TERM says.
SEQUENCES = {"A": UP, "B": DOWN, "C": RIGHT, "D": LEFT, "3~": DELETE}
SEQUENCES |= dict.fromkeys(("H", "1~", "7~"), HOME) | dict.fromkeys(("F", "4~", "8~"), END)
# What follows `ESC O`, from a number pad that is in application mode.
NUMBER_PAD = dict(zip("pqrstuvwxyjklmnoM", "0123456789*+,-./" + ENTER, strict=True))

# The Russian and the Greek letters, and the Latin letters on the same keys.
GREEK = "ςερτυθιοπασδφγηξκλζχψωβνμ"
LATIN_KEYS = str.maketrans(
    "йцукенгшщзфывапролдячсмить" + GREEK, "qwertyuiopasdfghjklzxcvbnmwertyuiopasdfghjklzxcvbnm"
)

# Seconds between two presses of one key. A program sends its keys in a burst, or at any pace. A
# held key comes again after a pause of 0.15 to 2 s, and then every 15 to 120 ms.
BURST = 0.008
TOO_QUICK_FOR_A_SLIP = 0.03  # A script that writes its keys one by one is as quick as this.
SHORTEST_PAUSE, LONG_PAUSE, LONGEST_PAUSE = 0.14, 1.1, 2.1
REPEAT = 0.135
RELEASED = 0.145
FASTEST_TAP = 0.095  # Of a finger.
# A slow keyboard's repeats differ from a quick finger's taps only in being more even.
EVEN_GAPS, EVEN_WITHIN = 3, 0.016
TIME_TO_DRAW = 0.05  # A key that is read this soon came before the question was up.

SEQUENCE_GAP = 0.3  # The longest silence inside an escape sequence, over a slow link.
PASTE_GAP = 2.0
PASTE_END = ESCAPE + "[201~"
LONGEST_PASTE = 200

# Why a key was ignored, and what to do about it.
SECOND_TAP = "Second tap ignored. Answer when asked."
HELD_KEY = "Held key ignored. Let go, then press again."
EARLY_KEY = "Early key ignored. Answer when asked."
PASTE = "Pasted text ignored. Press a key instead."
UNUSED_KEY = "That key does nothing here."
SECONDS_TO_READ = 3.0


def latin_key(key: str) -> str:
    """The key that was pressed, in lower case, whatever the keyboard's layout."""
    return unicodedata.normalize("NFKC", key).lower().translate(LATIN_KEYS)


class Keyboard:
    def __init__(self, read: Callable[[float], str]) -> None:
        """`read(seconds)` returns the next character, or "" if none comes in that time."""
        self._read = read
        self.typed_ahead: deque[str] = deque()
        self._last_key = ""
        self._last_press = self._last_listened = time.monotonic()
        self._arrived = 0.0  # When the first of the keys that are typed ahead did.
        self._long_pause = 0.0  # Before the last key, if a hold may have begun with it.
        self._is_burst = False  # Whether the keys that are typed ahead all came at once.
        self._last_given = self._second_tap = ""
        self._second_tap_until = 0.0
        self._why_ignored = ""
        self._ignored_at = 0.0
        self._is_held = self._is_typing = self._was_typed = self._is_greek = False

    def ignore_second_tap(self, seconds: float) -> None:
        """Drop the last key if it comes again within so many seconds, or has come already."""
        self._second_tap = self._last_given
        self._second_tap_until = max(self._arrived + seconds, time.monotonic() + TIME_TO_DRAW)

    def note_ignored(self, why: str) -> None:
        self._why_ignored = why
        self._ignored_at = time.monotonic()

    @property
    def why_ignored(self) -> str:
        """What to say about the latest key, for a few seconds, if it did not count."""
        is_recent = time.monotonic() < self._ignored_at + SECONDS_TO_READ
        return self._why_ignored if is_recent else ""

    @property
    def has_rest_of_burst(self) -> bool:
        return self._is_burst and bool(self.typed_ahead)

    def wait_for_rest_of_burst(self) -> bool:
        """Whether another key came with the last one, or follows it as only a script's could."""
        left = self._arrived + TOO_QUICK_FOR_A_SLIP - time.monotonic()
        if left > 0 and not self.typed_ahead:
            self._listen(left, typing=False)
        return self.has_rest_of_burst

    def _listen(self, seconds: float, typing: bool) -> None:
        self._is_typing = typing
        self.typed_ahead.extend(self._presses(seconds))
        self._last_listened = time.monotonic()

    def get(self, seconds: float, typing: bool = False) -> str:
        """The next key, or "" if there is none. It may give up early.

        While `typing`, keys keep their case and may repeat, and a paste is its text.
        """
        if not self.typed_ahead:
            self._listen(seconds, typing)
        if not self.typed_ahead:
            return ""
        key = self.typed_ahead.popleft()
        if latin_key(key) == self._second_tap and self._arrived < self._second_tap_until:
            self.note_ignored(SECOND_TAP)
            return ""
        self._last_given = latin_key(key)
        self._second_tap = self._why_ignored = ""
        if typing and key.startswith(PASTED):
            return "".join(filter(str.isprintable, plain_spaces(key)))
        if typing:
            return plain_spaces(key)
        if key.startswith(PASTED) or key in NAMED_KEYS:
            self.note_ignored(UNUSED_KEY if key in NAMED_KEYS else PASTE)
            return ""
        if key.isalpha():
            self._is_greek = key.lower() in GREEK
        return "q" if key == ";" and self._is_greek else latin_key(key)  # Greek has ; on Q's key.

    def _presses(self, seconds: float) -> list[str]:
        last_key = self._last_key
        was_away = time.monotonic() - self._last_listened > 2 * RELEASED
        keys, gap = self._burst(seconds)
        if not keys:
            return keys
        self._arrived = time.monotonic()
        self._is_burst = True
        # Typed letters may repeat. Enter may not, and nor may the key that began the typing.
        may_repeat = self._is_typing and self._was_typed and last_key != ENTER
        if may_repeat:
            return keys
        # Repeats that piled up while a slow player was thinking would look just like a burst.
        have_piled_up = was_away and keys.count(last_key) > 1
        is_held = have_piled_up or (self._is_held and gap < RELEASED)
        pause = self._pause_before(gap) if set(keys) == {last_key} else 0
        self._long_pause = 0.0
        if pause and gap >= LONG_PAUSE and not self._is_held:
            # A tap that comes so late is answered at once. If it was a repeat, the next will tell.
            self._long_pause = gap
        elif pause and not is_held:
            more, is_held = self._look_ahead(last_key, pause)
            keys += more
            self._is_burst = not more
        if is_held:
            keys = list(dropwhile(last_key.__eq__, keys))
            self.note_ignored(HELD_KEY)
        self._is_held = not keys
        if keys:
            self._was_typed = self._is_typing
        return keys

    def _pause_before(self, gap: float) -> float:
        """The pause with which the last key may have begun to repeat, or 0 if there was none."""
        if gap >= LONGEST_PAUSE:
            return 0
        if self._is_held:  # Over a slow link, its repeats can stall, and then go on.
            return LONG_PAUSE
        return gap if gap > SHORTEST_PAUSE else self._long_pause

    def _look_ahead(self, key: str, pause: float) -> tuple[list[str], bool]:
        """The keys that follow closely, and whether they show that this one is being held."""
        keys: list[str] = []
        gaps: list[float] = []
        while len(gaps) < EVEN_GAPS:
            more, gap = self._burst(REPEAT)
            keys += more
            if more[:1] != [key]:
                return keys, False
            if gap > BURST:
                gaps.append(gap)
            # One short gap could be a double tap, or follow a tap that we have read late.
            if len(gaps) > 1 and sum(gaps) / len(gaps) < min(FASTEST_TAP, pause / 3):
                return keys, True
        is_even = max(gaps) - min(gaps) < EVEN_WITHIN
        return keys, is_even and pause > 1.5 * max(gaps)

    def _burst(self, seconds: float) -> tuple[list[str], float]:
        """The keys that come together, and the time since the last one before them."""
        keys = []
        char = self._read(seconds)
        while char:
            # The rest of a sequence may come long after its ESC.
            if char == ESCAPE or (char == "[" and not self._is_typing):
                keys += self._keys_in_sequence(char)
            else:
                keys.append(ENTER if char == "\r" else char)
            char = self._read(0)
        gap = time.monotonic() - self._last_press
        if keys:
            self._last_key, self._last_press = keys[-1], time.monotonic()
        return keys, gap

    def _keys_in_sequence(self, char: str) -> list[str]:
        """One that we have no use for is read to its end too, or it would pass for letters."""
        gap = SEQUENCE_GAP if char == ESCAPE else 0
        is_apart = False  # Alt and a letter come together, and Escape and then a letter do not.
        while char == ESCAPE:
            char = self._read(BURST)
            is_apart = not char
            char = char or self._read(REPEAT)
        if not char:
            return [ESCAPE]
        body = ""
        if char in ("[", "O"):
            body = self._skip_until(lambda text: "@" <= text[-1] <= "~" and text != "[", gap)
            if body in SEQUENCES:
                return [SEQUENCES[body]]
            if char == "O" and body in NUMBER_PAD:
                return [NUMBER_PAD[body]]
            if body == "200~":
                pasted = self._skip_until(lambda text: text.endswith(PASTE_END), PASTE_GAP)
                return [PASTED + pasted.removesuffix(PASTE_END)]
            if char + body == "[M":  # A mouse click: a button and a position follow.
                self._skip_until(lambda text: len(text) == 3, gap)
        elif char in ("]", "P", "X", "^", "_"):
            body = self._skip_until(lambda text: text.endswith(("\a", ESCAPE + "\\")), gap)
        if is_apart and not body:
            return [ESCAPE, ENTER if char == "\r" else char]
        return []

    def _skip_until(self, is_end: Callable[[str], bool], gap: float) -> str:
        tail = ""
        while char := self._read(gap):
            tail = tail[-LONGEST_PASTE:] + char
            if is_end(tail):
                break
        return tail
