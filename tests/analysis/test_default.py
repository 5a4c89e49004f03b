import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seolint.analysis import get_analyzer
from seolint.profiles import Analysis


def analyzer(language="en"):
    return get_analyzer(Analysis(), language)


def terms(text, language="en"):
    return analyzer(language).terms(analyzer(language).scan(text).words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", ""),
        ("Ready - set ! go", "Ready set go"),
        (
            "rate-limit cache—retry read/write key:value",
            "rate limit cache retry read write key value",
        ),
        ("C, C++, C# and Node.js.", "C C++ C# and Node.js"),
        ("C++17 C#9 g++ 1++ a+b a#b page#top", "C++ 17 C# 9 g++ 1 a b a b page top"),
        ("v1.2.3 1,000.50 a,b utf8.decode", "v1.2.3 1,000.50 a b utf8 decode"),
        ("'quoted' broker’s “don't”", "quoted broker’s don't"),
        ("__init__ ___ snake_case _", "__init__ snake_case"),
        ("Disk\xa0quota 🚀 x² ⚠️ 1️⃣", "Disk quota x 1"),
        ("\u200brepli\xadcation\u200b", "repli\xadcation"),
        ("cafe\u0301 \u0301a", "cafe\u0301 a"),
        ("हिन्दी भाषा। தமிழ்", "हिन्दी भाषा தமிழ்"),
        ("清除缓存,用API和", "清除 除缓 缓存 用 API 和"),
        ("データ・型", "デー ータ 型"),
        ("캐시를 지움", "캐시 시를 지움"),
        ("น้ำดี", "น้ำ ำดี"),
    ],
)
def test_words(text, words):
    assert analyzer().scan(text).words == words.split()


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("en", "Deployments", "deployment"),
        ("en", "broker’s", "BROKER"),
        ("en", "repli\xadca\u200dtion", "replication"),
        ("en", "ﬁle ＡＰＩ Ｃ＋＋", "file api c++"),
        ("", "running", "runs"),
        ("es", "sesio\u0301n", "sesión"),
        ("de", "Häuser", "Haus"),
        ("fr", "l’erreur qu'elle", "erreurs elle"),
        ("it", "dell'utente", "utenti"),
        ("tr", "IŞIK İstanbul'da API", "ışık istanbul api"),
        ("ru", "серверы", "сервера"),
        ("ja", "ﾃﾞｰﾀ", "データ"),
        ("ko", unicodedata.normalize("NFD", "한국어"), "한국어"),
        ("xx", "Word", "word"),
    ],
)
def test_forms_of_a_word_share_a_term(language, one, other):
    assert terms(one, language) == terms(other, language) != []


def test_names_are_not_stemmed():
    names = "c c++ c# node node.js max_retries"
    assert terms(names) == names.split()


def test_a_query_loses_its_stop_words_unless_it_has_no_others():
    assert analyzer().query("How to fix the error, the error") == ["fix", "error", "error"]
    assert analyzer().query("to be") == ["to", "be"]
    assert analyzer().query_words("the Errors") == [("Errors", "error")]


@pytest.mark.parametrize(
    ("language", "function_words", "content_words"),
    [
        ("en", "The can will it’s you'll", "error code page test help new bad state list name use"),
        ("de", "nur um wurde haben the", "Fehler Seite Zeit neu"),
        ("fr", "de un d'une qu’il", "état but mot l'erreur"),
        ("es", "de que y del", "valor estado tiempo usar"),
        ("pt", "a de do não", "nome tipo valor caminho"),
        ("it", "di è per non", "nome stato lavoro"),
        ("ru", "и это для", "время имя ошибка"),
        ("tr", "İçin gibi şey", "dosya hata"),
        ("zh", "的 你的 的文 可以", "缓存 目的 在线"),
        ("ja", "ます を使 定を", "設定 デー 動的"),
        ("ko", "를 시를 니다 에서", "캐시 경로 추가 시간"),
        ("th", "กา าร", "แค"),
    ],
)
def test_stop_words_are_function_words(language, function_words, content_words):
    words = f"{function_words} {content_words}".split()
    mask = analyzer(language).stop_mask(words)
    assert [word for word, stop in zip(words, mask, strict=True) if stop] == function_words.split()


TRICKY = st.text("aZ9_.,'’+# -\xad\u0301\u200d清除ひ한กั😀\ud800", max_size=20) | st.text(
    max_size=20
)


@given(TRICKY, TRICKY)
def test_lines_scan_together_as_they_do_apart(first, second):
    text = f"{first}\n{second}"
    scan = analyzer().scan(text)
    words, starts, ends = scan.words, scan.starts, scan.ends
    assert words == analyzer().scan(first).words + analyzer().scan(second).words
    assert words == [text[start:end] for start, end in zip(starts, ends, strict=True)]
    assert list(starts) == sorted(set(starts))
    assert all(analyzer().terms(words))


@pytest.mark.parametrize("repeats", [1, 200])
def test_numbered_words_spell_the_text_however_long_it_is(repeats):
    text = "a café caféx exactly8 exactly89 Żółw Zó?w 清除缓存 C++x a " * repeats
    analyzer = get_analyzer(Analysis(), "en")
    distinct, places = analyzer.scan(text).numbered()
    assert len(set(distinct)) == len(distinct)
    assert [distinct[place] for place in places] == analyzer.scan(text).words
