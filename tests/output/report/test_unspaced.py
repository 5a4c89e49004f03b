"""Chinese and Japanese, as the report shows them."""

import pytest

from seolint.analysis.segmenting import unspaced_words
from tests.helpers import write
from tests.output.report.reading import texts, written


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("这是第1个数据库服务器", "数据库"),
        ("需要 3 台服务器", "服务器"),
        ("共有5条记录", "记录"),
        ("读取N个文件", "文件"),
        ("数据库第2版", "数据库"),
        ("版本2数据库", "数据库"),
    ],
)
def test_a_measure_word_is_no_part_of_the_word_beside_it(text, word):
    assert word in [text[start:end] for start, end in unspaced_words(text, "zh")]


@pytest.fixture
def view(tmp_path, monkeypatch):
    text = "".join(f"データベースの接続はデータベースで第{n}段階に設定します。" for n in range(12))
    write(tmp_path, {"a.md": f"# データベースの接続\n\n{text}\n", "b.md": "# 監視\n\n毎日見ます。"})
    monkeypatch.chdir(tmp_path)
    return written(".")[1]["a.md"]


def test_a_repeated_phrase_ends_with_its_sentence(view):
    (fault,) = (each for each in texts(view, ".step dd") if " appears " in each)
    assert "データベース" in fault
    assert "。" not in fault


def test_dots_that_lie_close_each_have_a_label(view):
    assert sorted(label.split()[0] for label in texts(view, ".dot-label")) == [
        "データベース",
        "接続",
    ]
