"""Finds and reads the pages that a configuration names."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from brui.config import Page
from brui.errors import ConfigError
from brui.sources.documents.passages import READERS, Passage, passages_of, read_markdown

MAX_FILE_BYTES = 16 * 2**20
MAX_TOTAL_CHARS = 128 * 2**20

_KINDS = "Markdown, text or HTML"


def read_passages(entries: Sequence[Page | str]) -> list[Passage]:
    """Raises one ConfigError that lists every mistake."""
    passages: list[Passage] = []
    problems: list[str] = []
    seen: set[Path] = set()
    room = MAX_TOTAL_CHARS
    for number, entry in enumerate(entries):
        if isinstance(entry, Page):
            passages += passages_of(read_markdown(entry.content)._replace(title=entry.title), entry.path)
            continue
        try:
            for file, source in _files(Path(entry).expanduser()):
                if file.resolve() not in seen:
                    seen.add(file.resolve())
                    text = _text(file)
                    if (room := room - len(text)) < 0:
                        raise ConfigError(f"they hold more than {MAX_TOTAL_CHARS // 2**20} MiB of text. Name fewer.")
                    page = READERS[file.suffix.lower()](text)
                    passages += passages_of(page._replace(title=page.title or _title_of(file)), source)
        except OSError as error:
            problems.append(f"documents[{number}]: cannot read {error.filename}: {error.strerror}. Check the path.")
        except ConfigError as error:
            problems.append(f"documents[{number}]: {error}")
    if problems:
        raise ConfigError(*problems)
    return passages


def _files(path: Path) -> list[tuple[Path, str]]:
    """Each with the name that users see, which tells nothing of where the folder lies."""
    root = path.resolve(strict=True)
    if not root.is_dir():
        if path.suffix.lower() not in READERS:
            raise ConfigError(f"{path} is not {_KINDS}. Its name should end in one of {', '.join(READERS)}.")
        return [(path, path.name)]
    found = [(file, Path(root.name, file.relative_to(root)).as_posix()) for file in sorted(_walk(root))]
    if not found:
        raise ConfigError(f"{path} holds no {_KINDS} file.")
    return found


def _walk(root: Path) -> Iterator[Path]:
    """Whatever is found may be shown to any user, so hidden files and links out of the folder are left out."""
    for folder, folders, names in root.walk(on_error=_raise):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
        for file in (folder / name for name in names if not name.startswith(".")):
            if file.suffix.lower() in READERS and file.is_file() and file.resolve().is_relative_to(root):
                yield file


def _raise(error: OSError) -> None:
    raise error


def _text(file: Path) -> str:
    if file.stat().st_size > MAX_FILE_BYTES:
        raise ConfigError(f"{file} is larger than {MAX_FILE_BYTES // 2**20} MiB. Split it.")
    try:
        text = file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise ConfigError(f"{file} is not UTF-8 text. Save it as UTF-8.")
    return text


def _title_of(file: Path) -> str:
    words = file.stem.replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]
