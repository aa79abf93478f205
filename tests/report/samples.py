"""Reports made by hand, so that the formats are tested apart from the engines."""

from prml_sym.report.model import Report
from prml_sym.results import Fix, Place, Problem, Step

SOURCE = "# Squares\n\n$$(a+b)^2 = a^2 - 2ab + b^2$$\n"
WRONG = Step(
    Place("post.md", 3, 11),
    "(a+b)^2 = a^2 - 2ab + b^2",
    "refuted",
    "counterexample",
    "the two sides differ",
    exercise="1.1",
    tag="2",
    samples=1,
    counterexample=(("a", "1"), ("b", "1")),
    sides=("4", "0"),
    difference="4ab",
    suggestion="(a+b)^2 = a^2 + 2ab + b^2",
    help="with + here, this is proved",
    span=(Place("post.md", 3, 17), Place("post.md", 3, 18)),
    fix=Fix(Place("post.md", 3, 17), Place("post.md", 3, 18), "+"),
)
RIGHT = Step(Place("post.md", 5, 5), r"\frac{x}{x} = 1", "proved", conditions=(r"x \ne 0",), samples=4)
OPEN = Step(Place("book.ipynb", 2, 3, cell=4), "f = g", "unknown", "undecided", "nothing says what f is")
DEFINED = Step(Place("post.md", 7, 3), "c = 2", "given", "definition")
MISSING = Problem(Place("gone.md", 0), "there is no such file")
MIXED = Report((WRONG, RIGHT, DEFINED, OPEN), (MISSING,), {("post.md", None): SOURCE})

MARKUP = "<script>document.title='ran'</script> ]]> %0A\n::error::x ##[error]"
MARKUP += " \x1b[2J\x9b \u202e \ud800 [a](b) |`\"'"


def report_full_of(text):
    place = Place(f"{text}.md".replace("\ud800", ""), 1, 2)
    said = dict.fromkeys(("message", "exercise", "tag", "difference", "suggestion", "help"), text)
    pair = (text, text)
    said |= {"fix": Fix(place, place, text)}
    step = Step(place, text, "refuted", conditions=pair, counterexample=(pair,), sides=pair, **said)
    return Report((step,), (Problem(place, text),), {(place.path, None): text})
