"""`encode` and `audit`, with PySAT on the other side."""

import io
import json

import numpy as np
import pytest
from pysat.formula import CNF, CNFPlus
from pysat.solvers import Solver

import puzzlelab as lab


def test_pysat_finds_each_solution_once(solvable):
    formula = lab.encode(solvable)
    with Solver(bootstrap_with=formula.clauses) as solver:
        assert solver.solve()
        assert formula.decode(solver.get_model()) in lab.solutions(solvable)
        # A tautology makes the solver know of every variable.
        solver.add_clause([formula.variables, -formula.variables])
        decoded = [formula.decode(model).line for model in solver.enum_models()]
    assert sorted(decoded) == sorted(solution.line for solution in lab.solutions(solvable))


def test_a_formula_is_the_commands(command):
    formula = lab.encode("queens 7", encoding="Commander", break_symmetry=True)
    words = ["queens", "7", "--encoding", "commander", "--break-symmetry"]
    assert formula.dimacs == command("encode", *words).stdout
    formula.save("q.cnf")
    read = CNF(from_file="q.cnf")
    assert (read.clauses, read.nv) == (list(formula), formula.variables)
    assert (len(formula), formula.encoding) == (len(read.clauses), "commander")
    assert (len(formula.names), formula.names[1]) == (49, "queen(a7)")


def test_decode_takes_only_a_model():
    formula = lab.encode("queens 4")
    assert formula.decode("s SATISFIABLE\nv 2 8 9 15 0") == [2, 4, 1, 3]
    assert formula.decode(None) is formula.decode("s UNSATISFIABLE") is None
    with pytest.raises(ValueError, match="falsifies clause"):
        formula.decode([1, 2, 3, 4])
    with pytest.raises(lab.Stopped, match="unknown"):
        formula.decode("s UNKNOWN")


@pytest.mark.parametrize(
    ("words", "encoding", "cause"),
    [("queens 8", "position", "position"), ("tour 6", "edges", "not self-contained")],
)
def test_an_unfit_encoding_is_refused(words, encoding, cause):
    with pytest.raises(ValueError, match=cause):
        lab.encode(words, encoding=encoding)


@pytest.fixture
def clauses():
    return lab.encode("queens 6", encoding="pairwise").clauses


def test_a_formula_is_audited_in_any_form(clauses, write):
    text = CNF(from_clauses=clauses).to_dimacs()
    for formula in [
        clauses,
        (tuple(clause) for clause in clauses),
        [np.array(clause) for clause in clauses],
        CNF(from_clauses=clauses),
        lab.encode("queens 6", encoding="sequential"),
        text,
        text.replace("\n", "\r\n"),
        io.StringIO(text),
        write("mine.cnf", text),
        "mine.cnf",
    ]:
        verdict = lab.audit("queens 6", formula)
        assert (verdict.status, verdict.solutions, verdict.allows) == ("exact", 4, None)
        assert not any("header" in note for note in verdict.notes)
    assert verdict.file == "mine.cnf"


def test_an_audit_has_the_fields_of_the_json_report(command, clauses):
    CNF(from_clauses=[*clauses[1:], [-2]]).to_file("mine.cnf")
    words = ["audit", "queens", "6", "mine.cnf"]
    report = json.loads(command(*words, "--format", "json", code=1).stdout)
    verdict = lab.audit("queens 6", "mine.cnf")
    counts = {name: int(report[name]) for name in ["solutions", "models"]}
    assert dict(verdict) == {**report, **counts}
    assert f"{verdict}\n" == command(*words, code=1).stdout


def test_a_lost_solution_points_at_its_clause(clauses):
    clauses.insert(10, [-2])
    verdict = lab.audit("queens 6", clauses)
    assert (verdict.status, verdict.sound, verdict.complete) == ("wrong", True, False)
    assert verdict.loses["solution"] == [2, 4, 6, 1, 3, 5]
    assert [clauses[line - 1] for line in verdict.loses["lines"]] == [[-2]]


def test_no_clause_and_an_empty_clause_are_wrong(clauses):
    assert lab.audit("queens 6", []).sound is False
    assert lab.audit("queens 6", [*clauses, []]).complete is False


def test_a_numbering_may_be_given(clauses, write):
    names = {7 * number: name for number, name in lab.encode("queens 6").names.items()}
    spread = [[7 * literal for literal in clause] for clause in clauses]
    for numbering in [
        {"variables": "7*(n*(row-1)+col)"},
        {"map": names},
        {"map": {name: number for number, name in names.items()}},
        {"map": write("map.txt", "".join(f"{k} {name}\n" for k, name in names.items()))},
    ]:
        assert lab.audit("queens 6", spread, **numbering).status == "exact"
    assert lab.audit("queens 6", spread, variables="n*(row-1)+col").status == "wrong"


@pytest.mark.parametrize(
    ("formula", "options", "cause"),
    [
        ([[1, 2, 0]], {}, "clause 1 has the literal 0"),
        ([[1], [1.5]], {}, "clause 2 must be a list of ints"),
        ([1, 2], {}, "clause 1 must be a list of ints"),
        ([[2**70]], {}, "the limit is"),
        (None, {}, "must be a list"),
        ("", {}, "no clause"),
        ("lost.cnf", {}, r"cannot read lost\.cnf"),
        ("1 2 0\n3 ?? 4 0\n", {}, "line 2"),
        (CNFPlus(from_string="p cnf+ 2 1\n1 2 <= 1\n"), {}, "cardinality"),
        ([[1]], {"variables": "row+"}, "bad variables 'row.': it ends too soon"),
        ([[1]], {"variables": "row+col"}, "both have the number"),
        ([[1]], {"variables": {1: "queen(a1)"}}, "as map"),
        ([[1]], {"map": {1: "queen(z9)"}}, "bad map"),
        ([[1]], {"variables": "row", "map": {}}, "not both"),
    ],
)
def test_what_cannot_be_audited_is_refused(formula, options, cause):
    with pytest.raises(ValueError, match=cause):
        lab.audit("queens 4", formula, **options)
