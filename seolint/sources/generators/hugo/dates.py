"""Whether a page's dates keep Hugo from building it today."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta, tzinfo

from seolint.sources.settings import Settings

#: For each of a page's dates, the front matter keys that may give it. The first counts.
_DEFAULT_KEYS = {
    "date": ("date", "publishdate", "pubdate", "published", "lastmod", "modified"),
    "publishdate": ("publishdate", "pubdate", "published", "date"),
    "expirydate": ("expirydate", "unpublishdate"),
}
_ALIASES = {
    "publishdate": ("pubdate", "published"),
    "expirydate": ("unpublishdate",),
    "lastmod": ("modified",),
}
_DAY_LENGTH = len("2000-01-01")


class Calendar:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._now = datetime.now(UTC)
        keys = {date: list(_keys(settings, date)) for date in _DEFAULT_KEYS}
        # A page with no date of publishing goes by its date.
        self._start_keys = (
            [] if settings.flag("buildFuture") else keys["publishdate"] + keys["date"]
        )
        self._end_keys = [] if settings.flag("buildExpired") else keys["expirydate"]
        self.reads_names = ":filename" in self._start_keys + self._end_keys

    def is_scheduled(self, marks: Mapping[str, str], name: str) -> bool:
        """`name` is that of the page's file or bundle, which may start with a date."""
        return self._is_ahead(self._start_keys, marks, name) is True

    def has_expired(self, marks: Mapping[str, str], name: str) -> bool:
        return self._is_ahead(self._end_keys, marks, name) is False

    def _is_ahead(self, keys: list[str], marks: Mapping[str, str], name: str) -> bool | None:
        """Whether the first date under these keys is still to come. None if there is no date."""
        for key in keys:
            text = name[:_DAY_LENGTH] if key == ":filename" else marks.get(key)
            if not text:
                continue
            try:
                moment = datetime.fromisoformat(text.upper())
            except ValueError:
                continue
            # The first year is how Go writes that there is no date.
            if moment.year > 1:
                return self._with_zone(moment) > self._now
        return None

    def _with_zone(self, moment: datetime) -> datetime:
        if moment.tzinfo:
            return moment
        as_utc = moment.replace(tzinfo=UTC)
        is_near = abs(as_utc - self._now) < timedelta(days=1)
        return moment.replace(tzinfo=self._zone()) if is_near else as_utc

    def _zone(self) -> tzinfo:
        from zoneinfo import ZoneInfo

        try:
            return ZoneInfo(self._settings.text("timeZone"))
        except (KeyError, ValueError, OSError):
            return UTC


def _keys(settings: Settings, date: str) -> Iterator[str]:
    for key in map(str.lower, settings.texts("frontmatter", date) or [":default"]):
        yield from _DEFAULT_KEYS[date] if key == ":default" else (key, *_ALIASES.get(key, ()))
