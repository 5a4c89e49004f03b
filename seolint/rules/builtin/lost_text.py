"""An edit left next to nothing of a page, and the text went nowhere else."""

from collections.abc import Iterator

from seolint.rules import CheckedPage, Finding, rule

#: A page that had fewer words was a stub already.
_LEAST_WORDS = 15
_MOST_KEPT_SHARE = 0.2
#: With this many words left, the page may have been shortened on purpose.
_WORDS_OF_A_PAGE = 60


@rule("lost-text", applies=lambda page: page.earlier)
def lost_text(page: CheckedPage) -> Iterator[Finding]:
    """An edit emptied the page, and its text did not move to another."""
    if not page.earlier or page.page.unlisted not in ("", "script-shell"):
        return
    # Text that was taken for furniture is still there. Text that moved into a script is not.
    if page.page.doubt == "dropped":
        return
    title = int(page.text.in_scope("title").sum())
    before, after = page.earlier.outline.length - title, len(page.text) - title
    if before < _LEAST_WORDS or after > _MOST_KEPT_SHARE * before or page.earlier.text_has_moved():
        return
    yield Finding(
        "warning" if after < _WORDS_OF_A_PAGE else "note",
        f"The page's text fell from {before:,} words to {after:,}, and no other page gained it",
        advice="Restore it. If the page is no longer wanted, delete it or redirect it.",
        data={"words_before": before, "words_after": after},
    )
