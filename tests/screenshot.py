"""Play the real game in a pseudo-terminal, and draw its screen as the README's pictures.

Usage, with Pillow and the DejaVu fonts installed: python tests/screenshot.py
"""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
COLUMNS, LARGE_TABLE = ROOT / "docs" / "columns.png", ROOT / "docs" / "table.png"
NAMES = ["Ann", "Bo", "Cy", "Zoë", "Mohammed", "Priya", "Alex"]
CELL_WIDTH, CELL_HEIGHT = 10, 20
HALVES = {"█": (0, 2), "▀": (0, 1), "▄": (1, 2)}


def play_lab(start):
    """Return the game in the middle of its third round. `start` opens a pseudo-terminal."""
    options = ["--names", *NAMES, "--rounds", 10, "--seed", 21, "--delay", 0, "--no-save"]
    game = start(*options, size=(80, 24), TERM="screen-256color")
    for number in (1, 2):
        game.wait_for(f"Round {number} of 10")
        game.wait_for("Ann, you have")
        game.answer("n" * len(NAMES), "Next round?")
        game.send("y")
    game.wait_for("Ann, you have")
    game.answer("nnn", "Zoë, you have")
    game.send("y")
    game.wait_until(lambda: game.at(28, 3))
    game.read(0.2)
    return game


def play_casino(start):
    """Return a game at the large table, in the middle of its second round."""
    options = ["--names", *NAMES[:6], "--rules", "casino", "--rounds", 10, "--seed", 17]
    game = start(*options, "--delay", 0, "--no-save", size=(130, 33), TERM="screen-256color")
    game.wait_for("Your bet?")
    game.answer("10a", "Another card?")
    game.answer("s" * 6, "Next round?")
    game.answer("y20\r5\r35\r50\r10\r25\r", "Another card?")
    game.answer("dsh", "Zoë, you have")
    game.read(0.2)
    return game


PICTURES = {COLUMNS: play_lab, LARGE_TABLE: play_casino}


def draw(game, picture):
    from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

    screen = game.screen
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    pen = ImageDraw.Draw(image)
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 16) for weight in ("", "-Bold")]
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, left, top = screen.buffer[row][column], column * CELL_WIDTH, row * CELL_HEIGHT
            right = left + CELL_WIDTH - 1
            pen.rectangle((left, top, right, top + CELL_HEIGHT - 1), f"#{cell.bg}")
            if cell.data in HALVES:
                start, end = (top + half * CELL_HEIGHT // 2 for half in HALVES[cell.data])
                pen.rectangle((left, start, right, end - 1), f"#{cell.fg}")
            else:
                pen.text((left, top), cell.data, f"#{cell.fg}", fonts[cell.bold])
    about = PngImagePlugin.PngInfo()
    about.add_itxt("Description", game.text)  # A test compares this with the game of today.
    image.quantize(128).save(picture, pnginfo=about, optimize=True)


if __name__ == "__main__":
    sys.path.append(str(ROOT))
    from pseudo_terminal import PseudoTerminal

    for path, play in PICTURES.items():
        table = play(lambda *arguments, **options: PseudoTerminal(arguments, **options))
        draw(table, path)
        table.destroy()
