"""What to tell a student whose file is not a player."""

from collections.abc import Sequence
from pathlib import Path

OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".tar.gz", ".tgz")
# By how a name ends. If there are several files, the first of these is what the student meant.
ADVICE = {
    (".ipynb",): "is a notebook, so export it as a .py file",
    (".py.txt", ".py.rtf"): "is saved as a document, so save it as a plain .py file, with no {}",
    (*OTHER_ARCHIVES, ".gz"): "cannot be unpacked, so hand in a .zip or a .py file",
    (".xlsx", ".xls", ".ods", ".numbers"): "is a spreadsheet, so save the chart as CSV",
    (".pdf", ".doc", ".docx", ".odt", ".pages"): "is a document, so hand in the .py file itself",
}
MEANT_AS_CODE = (".ipynb", ".py.txt", ".py.rtf")


def is_meant_as_code(path: Path) -> bool:
    return path.name.lower().endswith(MEANT_AS_CODE)


def is_wrong_kind(path: Path) -> bool:
    return any(map(path.name.lower().endswith, ADVICE))


def why_no_player(files: Sequence[Path]) -> str:
    for endings, advice in ADVICE.items():
        for file in files:
            if file.name.lower().endswith(endings):
                return f"it has no player: {file.name} {advice.format(file.suffix)}"
    if not files:
        return "it has no player: it is empty, so hand in a .py file"
    return f"it has no player: {files[0].name} is not one, so hand in a .py file"
