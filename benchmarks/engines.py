"""The largest relative error between seolint's scores and real engines', on a site of your choice.

    .ci/engines && python -m benchmarks.engines SITE...

Queries are the titles of a sample of the site's pages. A site must be in one language.

The published figure is for the docs of Vite, FastAPI in English and Japanese, Python 3.11, and the
Rust book.
"""

import random
import sys

from seolint import api
from tests.engines.oracles import haystack_scores, lucene_scores, running_opensearch
from tests.engines.sites import documents, largest_error, our_scores

QUERIES_PER_SITE = 20
FIELDS = ("title^2.5", "headings^1.5", "body")


def sample_queries(site):
    titles = sorted({page.title for page in api.extract(site).pages if page.title})
    return random.Random(1).sample(titles, min(QUERIES_PER_SITE, len(titles)))


def compare(site, engine, theirs, **settings):
    error = largest_error(our_scores(site, list(theirs), **settings), theirs)
    scores = sum(map(len, theirs.values()))
    print(f"{site}  {engine}  {settings}  {scores:,} scores  error {error:.1e}", flush=True)


def compare_libraries(site, queries):
    pages = documents(site)
    for analyzer in ("standard", "english"):
        theirs = lucene_scores(pages, queries, analyzer)
        compare(site, "Lucene", theirs, profile="lucene", analyzer=analyzer)
    compare(site, "Haystack", haystack_scores(pages, queries), profile="haystack")


def compare_server(site, queries, server, name):
    index = server.index(documents(site))
    compare(site, name, server.scores(index, queries), profile=server.profile)
    index = server.index(documents(site, FIELDS), "english")
    for combine in server.combinations:
        theirs = server.scores(index, queries, FIELDS, combine)
        settings = {"analyzer": "english", "fields": FIELDS, "combine": combine}
        compare(site, name, theirs, profile=server.profile, **settings)


def main(sites):
    queries = {site: sample_queries(site) for site in sites}
    for site in sites:
        compare_libraries(site, queries[site])
    for major in (2, 3):
        with running_opensearch(major) as server:
            for site in sites:
                compare_server(site, queries[site], server, f"OpenSearch {major}")


if __name__ == "__main__":
    main(sys.argv[1:])
