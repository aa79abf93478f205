"""Whatever the cache holds, a run gives the report that it would give with none."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from prml_sym.documents.fingerprint import fingerprint
from prml_sym.documents.project import read_text
from prml_sym.run.checking import Keys, check
from prml_sym.run.execution import Execution
from prml_sym.run.workers import Standby

TEXT = r"""Notes.
# Squares
Let $y = 2x$. We define
$$z = y + 1$$
and so
$$z^2 = 4x^2 + 2x + 1 \\ = y^2 + y + 1$$
Suppose that
$$(x+1)^2 = x^2 + 1$$
# Roots
<!-- prml-sym: assume a > 0 -->
$$\sqrt{a^2} = a$$
- Suppose $t = 1$.
Then $$t^2 = t$$
"""
INSERTS = ["", " ", "\n", "\n\n", ".", "-", "2", " not ", "\n# PRML\n", "\n<!-- prml-sym: given row 1 -->\n"]
BREAKS = [offset for offset, character in enumerate(TEXT) if character in " \n"]
UNCACHED = Execution(jobs=1, cache=False, standby=Standby())
edits = st.tuples(
    st.sampled_from(BREAKS) | st.integers(0, len(TEXT)), st.integers(0, 2), st.sampled_from(INSERTS)
)


def edited(offset, deleted, inserted):
    return TEXT[:offset] + inserted + TEXT[offset + deleted :]


def report(text, path, cache):
    execution = Execution(jobs=1) if cache else UNCACHED
    return check(read_text(text, path), Keys(), execution, allow_empty=True)


@settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=20,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(edits, st.sampled_from(["a.md", "a.md", "b/c.md", "a.mdx"]))
@example((TEXT.index("Then"), 0, "\n"), "a.md")
@example((0, 0, "\n\n"), "a.md")
@example((TEXT.index("$$z ="), 0, "\n"), "a.md")
@example((TEXT.index("$$(x+1)"), 0, "\n\n"), "a.md")
def test_a_cached_run_equals_an_uncached_one_after_any_edit(tmp_path, monkeypatch, edit, path):
    monkeypatch.setenv("PRML_SYM_CACHE_DIR", str(tmp_path))
    report(TEXT, "a.md", cache=True)
    assert any(file.is_file() for file in tmp_path.rglob("*"))
    assert report(edited(*edit), path, cache=True) == report(edited(*edit), path, cache=False)


def without_lines(scope):
    def moved(item):
        tokens = tuple(token._replace(line=0) for token in item.tokens)
        return replace(item, place=replace(item.place, line=0), tokens=tokens)

    return replace(scope, items=tuple(map(moved, scope.items)))


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(edits)
def test_scopes_with_one_key_differ_only_in_their_lines(edit):
    known = {fingerprint(scope)[0]: without_lines(scope) for scope in read_text(TEXT).scopes}
    for scope in read_text(edited(*edit)).scopes:
        assert known.setdefault(fingerprint(scope)[0], without_lines(scope)) == without_lines(scope)


@pytest.mark.parametrize(
    "change",
    [{"before": "so \n"}, {"after": "\n"}, {"statement": True}, {"row_marks": (("given", 0, 3),)}],
)
def test_each_field_of_a_formula_is_in_the_key(change):
    (scope,) = read_text("so\n$$a=b$$").scopes
    assert fingerprint(replace(scope, items=(replace(scope.items[0], **change),))) != fingerprint(scope)
