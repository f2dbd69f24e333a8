from pathlib import Path

import networkx as nx
import planted_book
import pytest

from mazevision.proof.second_routes import loop_beside


@pytest.mark.parametrize("form", ["pdf", "scans"])
def test_each_planted_fault_is_named_on_its_page_with_no_false_alarm(form, check):
    faults = {"pdf": ("blocked", "sealed exit", "mirrored copy"), "scans": ("second route", "turned copy")}[
        form
    ]
    book = planted_book.make_book(seed=1, pages=2 + 2 * len(faults), faults=faults, covers=0)
    path = Path("book.pdf" if form == "pdf" else "scans")
    (planted_book.write_pdf if form == "pdf" else planted_book.write_scans)(book, path)
    status, records = check(path)
    assert (status, list(planted_book.mistakes(book, records))) == (1, [])


def test_a_loop_that_the_route_only_touches_is_a_second_route_and_one_further_off_is_not():
    graph = nx.Graph()
    graph.add_weighted_edges_from([(0, 1, 5), (1, 2, 5), (3, 4, 2), (4, 5, 2), (5, 3, 2)], "length")
    graph.add_edge(1, 3, length=0.3)
    assert sorted(loop_beside(graph, [0, 1, 2], pitch=1)) == [3, 3, 4, 5]
    graph.add_edge(1, 3, length=1)
    assert loop_beside(graph, [0, 1, 2], pitch=1) == []
