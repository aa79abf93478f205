import pytest

from prml_sym.documents.project import Options, read_text
from prml_sym.run.checking import Keys, jobs_for

TITLE = "Pattern Recognition and Machine Learning"
BODY = "\n\n## Exercise 3.3\n$$a=b$$\n"


def profiles(writeups):
    return [scope.profile for scope in writeups.scopes]


@pytest.mark.parametrize(
    "text",
    [
        "# PRML, chapter 3" + BODY,
        f"---\ntitle: Week 4\ndescription: Solutions to {TITLE}\n---" + BODY,
        "---\ntitle: PRML: week 4\n---" + BODY,
        "# W\nSolutions to C. M. Bishop's *Pattern Recognition and\nMachine Learning*." + BODY,
        "# Week 4\nWe follow Bishop (2006)." + BODY,
        "『パターン認識と機械学習』の演習問題を解きました。" + BODY,
        "# PRML读书笔记" + BODY,
        "# Week 4\n$$c=d$$" + BODY + "That completes exercise 3.3 of PRML.",
    ],
)
def test_a_document_names_the_book(text):
    assert profiles(read_text(text, "a.md"))[-1] == "prml"


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "# Checked with prml-sym" + BODY,
        f"# Regression\nSee also Bishop, {TITLE}, chapter 3." + BODY,
        "# Regression\nThis problem is similar to exercise 3.3 of PRML." + BODY,
        "# Solutions to Murphy\nWe follow the notation of PRML." + BODY,
        "# Kreyszig's Functional Analysis\nWe follow the notation of PRML." + BODY,
        "Solutions to the Elements of Statistical Learning. Last year we read PRML." + BODY,
        "# Bishop, Deep Learning: Foundations and Concepts\nThe book that follows PRML." + BODY,
        "# Bishop, Neural Networks for Pattern Recognition" + BODY,
        "# Bishop" + BODY,
        "# Differences from the PRML approach, a comparison" + BODY,
        "この問題はPRMLにも載っている。" + BODY,
        f"---\ntitle: Ridge\nsources:\n  - title: {TITLE}\n---" + BODY,
        "# Ridge\nAn old problem [@prml], as [this chapter](https://example.org/prml) says." + BODY,
        f"# Ridge\n## References\nBishop. {TITLE}, chapter 3." + BODY,
        BODY + f"## References\n1. Bishop (2006). {TITLE}. Exercise 3.3.\n$x$",
    ],
)
def test_a_number_a_citation_or_another_book_does_not(text):
    assert set(profiles(read_text(text, "a.md"))) == {None}


def test_the_nearest_heading_that_names_a_book_decides():
    text = "# Reading group\n$$a=b$$\n# PRML" + BODY + "# Hastie" + BODY
    assert profiles(read_text(text, "a.md")) == [None, "prml", None]


def test_a_chosen_profile_overrules_the_text():
    assert profiles(read_text("# PRML" + BODY, "a.md", Options(profile="general"))) == ["general"]


def test_a_chapter_has_the_book_of_its_root(project):
    root = r"\documentclass{book}\title{\textbf{Pattern Recognition and \\ Machine Learning}}\input{ch}"
    assert profiles(project({"main.tex": root, "ch.tex": r"\section{A}\[a=b\]"}, "ch.tex")) == ["prml"]


@pytest.mark.parametrize(
    ("name", "text", "profile"),
    [
        ("README.md", f"# Notes\n\nWorked exercises from {TITLE}.", "prml"),
        ("readme.md", "# PRML", "prml"),
        ("book.toml", '[book]\ntitle = "PRML 演習"', "prml"),
        ("_config.yml", "title: PRML solutions", "prml"),
        ("_quarto.yml", "book:\n  title: PRML", "prml"),
        ("src/conf.py", "import os\nproject = 'PRML notes'\nos._exit(1)", "prml"),
        ("README.md", "# Notes\n\nChecked with prml-sym.\n\n## Books\nWe read PRML.", None),
        ("README.md", "# Solutions to PRML and ESL", None),
        ("_config.yml", "title: [", None),
        ("../README.md", "# PRML", None),
    ],
)
def test_a_project_names_the_book(project, name, text, profile):
    assert profiles(project({name: text, "src/a.md": BODY}, "src/a.md")) == [profile]


def test_a_document_about_another_book_overrules_its_project(project):
    assert profiles(project({"README.md": "# PRML", "a.md": "# Boyd" + BODY}, "a.md")) == [None]


@pytest.mark.parametrize(
    ("name", "text", "exercise"),
    [
        ("ex_7_3.txt", "問題\n解答\n", "7.3"),
        ("exercise-7.3.md", "# The margin\n", "7.3"),
        ("prml_ex7-03.tex", "", "7.3"),
        ("a.md", "今回は演習7.3を解きます。まず、\n", "7.3"),
        ("a.md", "Here is my solution to exercise 7.3, which was hard. First,\n", "7.3"),
        ("a.md", "Exercise 7.3. Show that two points, one from each class, fix the hyperplane.\n", "7.3"),
        ("ex_7_3.md", "# Exercise 6.2\n", "6.2"),
        ("ex_7_3.md", "<!-- prml-sym: exercise none -->\n", None),
        ("ex_7_3-7_5.md", "", None),
        ("index_7_3.md", "", None),
        ("7.3.md", "", None),
    ],
)
def test_a_file_with_no_such_heading_names_its_exercise(name, text, exercise):
    (scope,) = read_text(text + "$$a=b$$", name).scopes
    assert (scope.exercise, scope.profile) == (exercise, None)


@pytest.mark.parametrize(
    ("text", "exercise", "chosen", "profile"),
    [
        ("# Exercise 7.3\n", None, None, None),
        ("<!-- prml-sym: exercise 7.3 -->\n", None, None, "prml"),
        ("", "7.3", None, "prml"),
        ("", "7.3", "general", "general"),
        ("", "none", None, None),
    ],
)
def test_to_choose_a_shipped_script_is_to_choose_its_profile(text, exercise, chosen, profile):
    (job,) = jobs_for(read_text(text + "$$a=b$$", "a.md", Options(profile=chosen)).scopes, Keys(exercise))
    assert job.scope.profile == profile


def test_a_script_of_ones_own_is_a_key_and_chooses_no_profile(tmp_path):
    (tmp_path / "ex_7_03.py").write_text("")
    (job,) = jobs_for(read_text("# Exercise 7.3\n$$a=b$$").scopes, Keys(folders=[tmp_path]))
    assert (job.script.path.parent, job.chosen, job.scope.profile) == (tmp_path, True, None)
