"""Whether `--site-search` gives the pages that a built site's search gives, and how fast.

    python -m benchmarks.site_search BUILT_FOLDER... [--queries N] [--base /docs/]
    python -m benchmarks.site_search BUILT_FOLDER --against "node driver.mjs {site} {queries}"

By default the queries are typed into the site's search box in Chromium. With `--against`, a program
that runs the engine is asked instead, and timed. It gets a JSON file with a list of queries, and
prints `{query: [[address, score], ...]}`, with null for a query that throws.

The queries are a seeded sample of the site's titles, headings and link texts. The program for
`--against` is not part of seolint. A short Node script that loads the shipped engine will do.
"""

import argparse
import json
import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from seolint.site_search import open_site_search
from seolint.site_search.built import Built
from tests.site_search.agreement import agrees, sample_queries
from tests.site_search.browser import DEPTH, chromium, lists_ten_pages, shown_pages

PAGES_ASKED = 50


def processor_seconds():
    """Of this process and its finished children. A busy machine disturbs it less than a clock."""
    return sum(os.times()[:4])


def ask_program(command, folder, queries, base):
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "queries.json")
        file.write_text(json.dumps(queries))
        words = [
            word.replace("{site}", str(folder)).replace("{queries}", str(file))
            for word in shlex.split(command)
        ]
        results = json.loads(subprocess.run(words, check=True, capture_output=True).stdout)
    built = Built(folder)
    return {
        query: [built.page_at(address.removeprefix(base)) for address, _ in hits or ()][:DEPTH]
        for query, hits in results.items()
    }


def measure(folder, options):
    queries = sample_queries(options.queries_from or folder, options.queries)
    started = processor_seconds()
    with open_site_search(folder) as site:
        answers = site.search(queries, limit=PAGES_ASKED)
    ours = processor_seconds() - started
    if options.against:
        theirs = ask_program(options.against, folder, queries, options.base)
        seconds = processor_seconds() - started - ours
        speed = f"{ours:.1f} s against {seconds:.1f} s: {ours / seconds:.2f} times"
    else:
        with chromium() as browser:
            theirs = shown_pages(browser, folder, site.facts.name, queries, options.base)
        speed = f"{ours:.1f} s"
    is_whole = bool(options.against) or lists_ten_pages(site.facts.name)
    differing = [each for each in answers if not agrees(each.hits, theirs[each.query], is_whole)]
    agreeing = f"{len(queries) - len(differing)} of {len(queries)} agree"
    found = f"{sum(bool(answer.hits) for answer in answers)} find pages"
    print(f"{site.name}  {len(site.indexed)} pages  {agreeing}  {found}  {speed}", flush=True)
    for query, hits, _ in differing[:3]:
        print(f"  {query!r}\n    {[hit.path for hit in hits[:DEPTH]]}\n    {theirs[query]}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--queries", type=int, default=150)
    parser.add_argument("--queries-from", help="Pages to take queries from. Default: the build.")
    parser.add_argument("--base", default="/")
    parser.add_argument("--against")
    options = parser.parse_args()
    for folder in options.folders:
        measure(folder, options)
