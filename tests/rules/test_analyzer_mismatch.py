import pytest

from seolint import api
from seolint.testing import run_rule
from tests.helpers import write

WHITESPACE = {"profile": "weaviate", "analyzer": "whitespace"}
LUCENE = {"profile": "lucene"}


def findings(text, query, **settings):
    return run_rule("analyzer-mismatch", text, query=query, language="en", **settings)


@pytest.mark.parametrize(
    ("text", "query", "form", "settings"),
    [
        ("A deployment takes time.", "deployments", "deployment", LUCENE),
        ("A deployment takes time.", "deploy", "deployment", LUCENE),
        ("A deployment takes time.", "deploy", "deployment", {"profile": "haystack"}),
        ("The broker's log.", "broker", "broker's", LUCENE),
        ("Call `parse_invoice` now.", "invoice", "parse_invoice", LUCENE),
        ("Call `parse_invoices` now.", "invoice", "parse_invoices", LUCENE),
        ("Call `parseInvoice` now.", "invoice", "parseInvoice", {"profile": "weaviate"}),
        ("Call `parseInvoice` now.", "parse_invoice", "parseInvoice", {}),
        ("We parse invoices.", "parseInvoice", "parse invoices", {}),
        ("Start an HTTPServer.", "server", "HTTPServer", {}),
        ("It runs on Node.js.", "node", "Node.js", LUCENE),
        ("A café nearby.", "cafe", "café", LUCENE),
        ("A cafe nearby.", "café", "cafe", LUCENE),
        ("Deploy it.", "deploy", "Deploy", WHITESPACE),
        ("First (deploy), then test.", "deploy", "(deploy),", WHITESPACE),
        ("We pour over it.", "pour-over", "pour over", WHITESPACE),
    ],
)
def test_points_at_the_form_and_its_advice_works(text, query, form, settings):
    (finding,) = findings(text, query, **settings)
    assert (finding.severity, finding.terms, finding.data["form"]) == ("warning", [query], form)
    assert finding.location.column == text.index(form) + 1
    assert finding.delta.before == 0 < finding.delta.after
    assert not findings(f"{text}\n\n{query}", query, **settings)


@pytest.mark.parametrize(
    ("text", "query", "settings"),
    [
        ("A deployment takes time.", "deploy", {}),
        ("Running it.", "runs", {"profile": "lucene", "analyzer": "english"}),
        ("Call `parse_invoice` to read an invoice.", "invoice", {}),
        ("Call `parse_invoice` now.", "invoice", {"profile": "weaviate"}),
        ("Call `parse_invoice` now.", "invoice", {"allow": ["Invoice"]}),
        ("Call `is_ready` to deploy.", "is deploy", LUCENE),
        ("A concatenation.", "cat", LUCENE),
        ("Nothing like it.", "invoice", LUCENE),
        ("A pour-over cone.", "pour-over", WHITESPACE),
        ("Deploy it.", "deployment", {"profile": "weaviate", "analyzer": "trigram"}),
        ("Deploy it.", "deploy", {"profile": "weaviate", "analyzer": "field"}),
        ("---\ntitle: Deploy\n---\n\nCall `deploy_all`.", (), WHITESPACE),
    ],
)
def test_is_silent(text, query, settings):
    assert not findings(text, query, **settings)


def test_a_word_is_reported_once_however_many_queries_have_it():
    found = findings("Call `parseInvoice` on a file.", ["invoice file", "Invoice call"])
    assert [finding.terms for finding in found] == [["invoice"]]


@pytest.mark.parametrize(
    ("text", "profile", "rules"),
    [
        ("Call `parseInvoice`.", "bm25", ["analyzer-mismatch"]),
        ("Call `parse_invoice`.", "bm25", []),
        ("Send invoices.", "lucene", ["analyzer-mismatch"]),
        ("Send a bill.", "lucene", ["missing-vocabulary"]),
        ("Call `parse_invoice`.", "weaviate", []),
    ],
)
def test_one_cause_gives_one_warning(tmp_path, text, profile, rules):
    report = api.check(write(tmp_path, {"a.md": text}), query="invoice", profile=profile)
    assert [finding.rule for finding in report.failures] == rules
