"""The baseline file: JSON with one line for each accepted finding and one for each page."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args

from seolint.config import Severity
from seolint.errors import SeolintError
from seolint.files import shown_path, write_atomically
from seolint.lint.diff.sketch import Sketch
from seolint.lint.gate.matching import Known
from seolint.page import Page, Unlisted
from seolint.parse import MAX_PAGE_BYTES
from seolint.search.outline import Outline
from seolint.search.targets import Target

T = TypeVar("T")
VERSION = 2
#: The phrases that a page's sketch holds. They tell how alike two texts are to about a tenth.
SKETCH_SIZE = 32
#: The rules that have changed since version 1 in what they find, or in their keys and sizes.
_CHANGED_RULES = ("low-score", "missing-vocabulary", "over-repetition", "padding", "thin-content")
_MARKER = "seolint_baseline"
_MAX_WORDS = MAX_PAGE_BYTES
_SOURCES = ("declared", "hinted", "derived")


class Record(NamedTuple):
    """What a baseline knows of one page."""

    #: Of its text, and of its text with the theme if that differs, as other pages move the theme.
    digests: tuple[str, ...]
    title: str
    targets: tuple[Target, ...]
    outline: Outline
    #: These three are None until a page that version 1 recorded is recorded again.
    score: float | None
    sketch: Sketch | None
    unlisted: Unlisted | None
    findings: tuple[Known, ...] = ()
    #: What version 1 gave as the score. It is another measure, so it is kept but never used.
    version_1_score: float | None = None
    #: The changed rules whose findings on this page are still those of version 1.
    version_1_rules: tuple[str, ...] = ()
    #: Its rank for its own title in the site's search, if that was asked and the title is its own.
    search_rank: int | None = None


def text_hash(page: Page) -> str:
    """Blind to markup and the labels in it, line endings, wrapping and where the file is."""
    content = [
        [[block.scope, *block.text.split()] for block in page.blocks if block.scope != "label"],
        [page.title, page.description, page.unlisted, *page.keywords],
        [[action, *rules] for action, rules, _ in page.directives],
        [len(page.images_without_alt), *page.disabled_rules],
    ]
    return blake2b(json.dumps(content).encode(), digest_size=8).hexdigest()


def read_baseline(file: Path) -> dict[str, Record]:
    """By path from the file's own folder, or by URL."""
    shown = shown_path(file)
    try:
        if not file.is_file():
            raise SeolintError(f"{shown}: no such baseline; run `seolint baseline -o {shown}`")
        document = json.loads(file.read_bytes())
    except OSError as error:
        raise SeolintError(f"{shown}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise SeolintError(f"{shown}: not a baseline, or a damaged one: {error}") from None
    if not isinstance(document, dict) or _MARKER not in document:
        raise SeolintError(f"{shown}: not a baseline file")
    if document[_MARKER] not in (1, VERSION):
        raise SeolintError(
            f"{shown}: a baseline of version {document[_MARKER]!r}; "
            f"this seolint reads versions up to {VERSION}"
        )
    try:
        return _records(document)
    except KeyError as error:
        raise SeolintError(f"{shown}: a damaged baseline: it lacks {error}") from None
    except (TypeError, ValueError) as error:
        raise SeolintError(f"{shown}: a damaged baseline: {error}") from None


def write_baseline(file: Path, records: Mapping[str, Record]) -> None:
    paths = sorted(records)
    findings = [
        {"path": path, "rule": rule, "key": key, "severity": severity, "size": size}
        for path in paths
        for rule, key, severity, size, _ in sorted(records[path].findings)
    ]
    pages = [_page_entry(path, records[path]) for path in paths]
    text = (
        f'{{\n  "{_MARKER}": {VERSION},\n'
        f'  "findings": {_one_a_line(findings)},\n  "pages": {_one_a_line(pages)}\n}}\n'
    )
    # The escape of a lone surrogate, as in a file name that is not UTF-8, is also JSON's.
    write_atomically(file, text.encode(errors="backslashreplace"))


def _one_a_line(entries: list[dict[str, Any]]) -> str:
    lines = ",".join(f"\n    {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
    return f"[{lines}\n  ]"


def _page_entry(path: str, record: Record) -> dict[str, Any]:
    entry = {
        "path": path,
        "score": record.score,
        "title": record.title,
        "unlisted": record.unlisted,
        "hashes": record.digests,
        "targets": dict(record.targets),
        **record.outline._asdict(),
        "sketch": record.sketch and _packed(record.sketch),
    }
    if record.search_rank is not None:
        entry["search_rank"] = record.search_rank
    if record.version_1_score is not None:
        entry["version_1_score"] = record.version_1_score
    if record.version_1_rules:
        entry["version_1_rules"] = record.version_1_rules
    return entry


def _packed(sketch: Sketch) -> str:
    return b64encode(b"".join(each.to_bytes(4) for each in sorted(sketch.hashes))).decode()


def _unpacked(text: object) -> Sketch:
    data = b64decode(_of_type(str, text), validate=True)
    if len(data) % 4:
        raise ValueError(f"{text!r:.60} is not a sketch")
    return Sketch.of(
        {int.from_bytes(data[at : at + 4]) for at in range(0, len(data), 4)}, SKETCH_SIZE
    )


def _migrated(entry: dict[str, Any]) -> dict[str, Any]:
    """A page of version 1 in the form of version 2. A derived target is mostly the page's title."""
    targets = _of_type(dict, entry["targets"]).items()
    return entry | {
        "title": next((query for query, source in targets if source == "derived"), ""),
        **dict.fromkeys(("score", "sketch", "unlisted")),
        "version_1_score": _number(entry["score"]),
        "version_1_rules": list(_CHANGED_RULES),
    }


def _records(document: dict[str, Any]) -> dict[str, Record]:
    pages = [_of_type(dict, entry) for entry in _of_type(list, document["pages"])]
    if document[_MARKER] == 1:
        pages = list(map(_migrated, pages))
    findings: dict[str, list[Known]] = {_of_type(str, entry["path"]): [] for entry in pages}
    for entry in _of_type(list, document["findings"]):
        # Deleting a page's line by hand drops its findings too.
        findings.get(entry["path"], []).append(
            Known(
                _of_type(str, entry["rule"]),
                _of_type(str, entry["key"]),
                _one_of(get_args(Severity), entry["severity"]),
                _number(entry["size"]),
            )
        )
    return {entry["path"]: _record(entry, findings[entry["path"]]) for entry in pages}


def _record(entry: dict[str, Any], findings: list[Known]) -> Record:
    mentions = {word: _count(count) for word, count in _of_type(dict, entry["mentions"]).items()}
    targets = _of_type(dict, entry["targets"]).items()
    return Record(
        _strings(entry["hashes"]),
        _of_type(str, entry["title"]),
        tuple(Target(query, _one_of(_SOURCES, source)) for query, source in targets),
        Outline(_count(entry["length"]), _count(entry["distinct_terms"]), mentions),
        _optional(_number, entry["score"]),
        _optional(_unpacked, entry["sketch"]),
        _optional(partial(_one_of, get_args(Unlisted)), entry["unlisted"]),
        tuple(findings),
        _optional(_number, entry.get("version_1_score")),
        _strings(entry.get("version_1_rules", [])),
        _optional(_count, entry.get("search_rank")),
    )


def _optional(read: Callable[[Any], T], value: object) -> T | None:
    return None if value is None else read(value)


def _strings(value: object) -> tuple[str, ...]:
    return tuple(_of_type(str, each) for each in _of_type(list, value))


def _of_type(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"{value!r:.60} is of the wrong type")
    return value


def _one_of(choices: tuple[str, ...], value: Any) -> Any:
    if value not in choices:
        raise ValueError(f"{value!r:.60} is none of {', '.join(choices)}")
    return value


def _number(value: Any) -> float:
    if type(value) not in (int, float) or not abs(value) < 1e18:
        raise ValueError(f"{value!r:.60} is not a number")
    return float(value)


def _count(value: Any) -> int:
    if _number(value) % 1 or not 0 <= value <= _MAX_WORDS:
        raise ValueError(f"{value!r} is not a count that a page can have")
    return int(value)
