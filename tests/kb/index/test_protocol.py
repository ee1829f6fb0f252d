"""What both word indexes do."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from ingest import Pipeline
from kb import Filters, KnowledgeBase
from kb.index.document import FIELDS
from kb.index.scope import NOTHING, Scope
from kb.knowledge_base import BEHIND_NOTICE
from kb.store.backup import restore_backup, write_backup
from kb.text.terms import term
from tests.kb.index.test_following import by_words, store_only
from tests.kb.samples import add, error_of, finds, thread


@pytest.fixture(params=["tantivy", pytest.param("cluster", marks=pytest.mark.opensearch)])
def kb(request, tmp_path):
    if request.param == "cluster":
        request.getfixturevalue("cluster")
    with by_words(tmp_path / "data") as opened:
        add(opened, *range(12))
        yield opened


def view(kb):
    return kb._words.view(kb._database.head())


def id_of(kb, number):
    return kb.incidents_of(thread(number).id)[0].id


def rare_term(number):
    return term(error_of(number).split()[3])


def test_a_view_counts_ranks_filters_and_loads(kb):
    seen = view(kb)
    assert seen.size == 12
    assert [seen.frequency(t) for t in (term("attach"), rare_term(3), "absent")] == [12, 1, 0]
    weights = {term("attach"): 0.4, rare_term(3): 1, rare_term(4): 0.5, 'a:"b" OR (': 1}
    documents, rankings = seen.best(dict.fromkeys(FIELDS[:2], (weights, 5)))
    for ranking in rankings:
        assert (len(ranking), list(ranking)[:2]) == (5, [id_of(kb, 3), id_of(kb, 4)])
        assert ranking.keys() <= documents.keys()
    seventh = Scope(ids=frozenset([id_of(kb, 7)]))
    assert list(seen.best({"terms": (weights, 5)}, seventh)[0]) == [id_of(kb, 7)]
    assert seen.best({"terms": (weights, 5)}, NOTHING) == ({}, [{}])
    assert seen.best({"terms": ({}, 5)}) == ({}, [{}])
    [document] = seen.documents([id_of(kb, 2), "0" * 15]).values()
    assert document.thread_id == thread(2).id
    assert seen.documents([]) == {}


def test_it_follows_additions_changes_hiding_and_removal(kb):
    with by_words(kb.folder) as other:
        store_only(other, 20)
        Pipeline(other).add([thread(1, error=30)])
        other.correct(id_of(kb, 2), hidden=True)
        other.remove_threads([thread(3).id])
    assert finds(kb, 20) and finds(kb, 1, error=30)
    assert not any(finds(kb, number) for number in (1, 2, 3))
    assert view(kb).size == 11
    kb.withdraw_correction(id_of(kb, 2))
    assert finds(kb, 2)
    assert kb.search(error_of(2), filters=Filters(source="elsewhere")).results == []
    assert {finding.state for finding in kb.examine()} == {"ok"}


def test_source_and_status_narrow_a_search_with_no_list_of_ids(kb, monkeypatch):
    def found(**filters):
        results = kb.search(error_of(2), filters=Filters(**filters)).results
        return {r.incident.thread_id for r in results if error_of(2) in r.incident.symptom.errors}

    monkeypatch.delattr("kb.store.browsing.matching_ids")
    theirs = thread(20, error=2).model_copy(update={"source": "The Other Team"})
    theirs.posts[0].body += "\nIt looks like https://forum.example/t/2"
    Pipeline(kb).add([theirs, thread(21, error=2, source="third.example")])
    assert found(source="forum.example") == {thread(2).id}
    assert found(source="The Other Team", status="confirmed") == {theirs.id}
    assert found(source="The Other Team", status="unsolved") == set()
    for fix in kb.incidents_of(theirs.id)[0].fixes:
        kb.correct(fix.id, status="failed")
    assert found(status="unsolved") == {theirs.id}
    assert theirs.id not in found(status="confirmed")


def test_while_another_process_feeds_it_a_search_says_that_it_is_behind(kb):
    with by_words(kb.folder) as feeder, feeder._words._write_lock():
        store_only(kb, *range(20, 80))
        assert kb.index_lag() == 60
        assert kb.search(error_of(0)).hint.startswith(f"{BEHIND_NOTICE}: 60 ")
    assert finds(kb, 79)
    assert kb.index_lag() == 0


def test_it_is_rebuilt_once_after_a_restore(kb, tmp_path):
    write_backup(kb._database, tmp_path / "backup.gz")
    add(kb, 20)
    restore_backup(tmp_path / "backup.gz", kb.folder, None, force=True)
    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(lambda number: finds(kb, number), range(12)))
    assert view(kb).size == 12


def test_it_is_rebuilt_when_the_store_is_put_back_from_a_copy(kb, tmp_path):
    kb.close()
    shutil.copy(kb.folder / "store.sqlite3", tmp_path / "copy")
    add(kb, 20, 21)
    kb.close()
    (tmp_path / "copy").replace(kb.folder / "store.sqlite3")
    store_only(kb, 22)
    assert finds(kb, 22) and view(kb).size == 13


def test_a_question_is_answered_with_the_vectors(kb):
    with KnowledgeBase(kb.folder) as with_model:
        assert with_model.embed() == 12
        answer = with_model.search(f"why does it say that {thread(5).title.lower()}?")
        assert answer.results[0].incident.thread_id == thread(5).id
        Pipeline(with_model).add([thread(30, source="other.example")])
        other = Filters(source="other.example")
        narrowed = with_model.search("why does my training stop?", filters=other)
        assert {result.incident.source for result in narrowed.results} == {"other.example"}
