"""What to tell someone who gets no match. The words are in `verdicts.toml`."""

import re
from functools import cache

from kb.records import Verdict
from kb.search.corpus import Corpus
from kb.search.query import Query
from kb.text.roles import Role
from kb.text.tables import compile_any, load_table


@cache
def _pattern(pattern: str) -> re.Pattern[str]:
    return compile_any([pattern], "verdicts")


def _advice(name: str) -> str:
    return str(load_table("verdicts")["advice"][name])


def hint_for(query: Query, verdict: Verdict, corpus: Corpus) -> str | None:
    if not corpus.words.size:
        return _advice("empty")
    if corpus.scope.is_empty:
        return _advice("filtered")
    if verdict == "match":
        return None
    only_generic = any(e.role in (Role.GENERIC, Role.WRAPPER) for e in query.log.errors)
    rows = [*query.error_rows, *query.rows(Role.GENERIC), *query.sentence_rows]
    text = "\n".join(query.lines[row].text.lower() for row in rows)
    for hint in load_table("verdicts")["hints"]:
        applies = only_generic or not hint.get("only_generic")
        if applies and any(map(_pattern(hint["when"]).search, text.splitlines())):
            return str(hint["say"])
    if only_generic:
        return _advice("generic")
    if not query.log.errors and not query.sentence_rows:
        return _advice("healthy")
    return _advice("unknown") if verdict == "unknown" else None
