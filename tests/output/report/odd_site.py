"""The example site, with the pages that are hardest to show."""

from tests.helpers import copy_example, write

HOSTILE = """</script><img src=x onerror="document.title=1"><!-- '{{ 7*7 }}' &amp; \x1b[31m"""
ODD_NAME = "a b+c&d=#%20'é.md"
LONG_WORD = "a" * 66
JAPANESE = "# 日本語の検索結果と設定画面の表示\n\n検索を始めます。検索の設定を変えます。\n"


def draft(mentions, length):
    words = ["brew"] * mentions + ["cold"] + ["zzz"] * (length - mentions - 1)
    return f"---\nkeywords: [cold brew]\n---\n{' '.join(words)}\n"


def write_odd_site(folder):
    # A title's template tags are dropped, and its character references decoded.
    title = HOSTILE.replace("&", "&amp;").replace("{", "&#123;")
    quoted = title.replace('"', r"\"").replace("\x1b", r"\e")
    pages = {
        ODD_NAME: f'---\ntitle: "{quoted}"\n---\n```\n{HOSTILE}\n```\n',
        "draft.md": draft(3, 80),
        "curly.md": "# The barista’s café\n\nTODO\n",
        "long.md": f"---\nkeywords: [{LONG_WORD}]\n---\n# Long\n\nIt has no such word.\n",
        "ja.md": f"---\nlang: ja\n---\n{JAPANESE}",
        **{
            f"rival-{n}.md": f"---\nkeywords: [rival {n // 2}]\n---\n# Rival {n}\n\n {n // 2}.\n"
            for n in range(10)
        },
    }
    return write(copy_example(folder), pages)
