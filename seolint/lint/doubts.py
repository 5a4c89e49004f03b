"""The notice for pages whose text may not have been read whole."""

from collections.abc import Collection, Iterator


def doubt_notice(paths: Collection[str], consequence: str) -> Iterator[str]:
    """One line for all these pages, or none if there are none."""
    if paths:
        others = f" and {len(paths) - 1:,} more" if len(paths) > 1 else ""
        yield (
            f"The text of {min(paths)}{others} may not have been read whole, so {consequence}. "
            "Check the fully built HTML, or set `content_selector` for it."
        )
