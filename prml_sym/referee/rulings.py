"""One relation sign: read it, find its role, settle it, and record it for the steps after it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from prml_sym.claims import Judge
from prml_sym.latex.elaborate.directives import is_declaration
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.referee import forms, steps
from prml_sym.referee.allowance import Allowance
from prml_sym.referee.blame import Fault, blame
from prml_sym.referee.grounds import Setting
from prml_sym.referee.inquiry import Finding, Inquiry, cannot_fit, customary
from prml_sym.referee.keys import Marker, is_supposed
from prml_sym.referee.ledger import Ledger, Standing
from prml_sym.referee.readings import Reader
from prml_sym.referee.recording import Recorder
from prml_sym.referee.roles import Role, role_by_default, role_of
from prml_sym.referee.sites import Site
from prml_sym.referee.strays import idle_sums
from prml_sym.referee.unfolding import unfolded
from prml_sym.results import Step
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.shapes import misfits


@dataclass
class Bench:
    ledger: Ledger
    reader: Reader
    marker: Marker
    judge: Judge
    later: dict[Key, t.Definition]
    """Each symbol's last definition anywhere in the scope."""

    def __post_init__(self) -> None:
        self.recorder = Recorder(self.ledger, self.reader, self.marker)

    def settle(self, site: Site) -> Step:
        if site.marking == "skip":
            return steps.bare(site, "given", "skipped", "a directive says to skip it")
        if site.formula.fault:
            return steps.unreadable(site, Unreadable(site.formula.fault))
        if not site.link.left and site.labelled:
            return steps.given(site, Role("definition", "its left side is a name in words"))
        if site.kind == "aside":
            return steps.given(site, Role("condition", "it is a side condition"))
        if site.link.sign.kind == "other":
            if site.inline or site.marking == "given":
                return steps.given(site, Role("mentioned", "this kind of relation is not used"))
            return steps.bare(site, "unknown", "unsupported", "this kind of relation is not checked")
        try:
            claims = self.reader.claims(site.link)
        except Unreadable as error:
            if site.marking == "given":
                return steps.bare(site, "given", "marked", f"taken on trust, and not used: {error.message}")
            if site.kind == "reason":
                return steps.given(
                    site, Role("condition", f"it is a remark, and is not used: {error.message}")
                )
            return steps.unreadable(site, error)
        if not isinstance(fact := claims[0].statement, t.Fact) or (is_declaration(fact) and not site.marking):
            return steps.given(site, Role("assumption", "it declares a shape"))
        step = self._settle_read(site, fact, claims)
        if not site.inline:
            self.ledger.used |= fact.free
        return step

    def _settle_read(self, site: Site, fact: t.Fact, claims: list[Reading]) -> Step:
        definition = self.reader.definition(site.link, claims[0])
        stated = (
            definition.statement if definition and isinstance(definition.statement, t.Definition) else None
        )
        if stated is not None and (self.ledger.is_circular(stated) or self._is_directed(stated)):
            definition = stated = None
        if site.marking == "given":
            role = Role(
                "definition" if stated and not site.previous else "quotation", "a directive marks it as given"
            )
            self.recorder.given(site, role, claims[0], definition)
            return replace(steps.given(site, role, fact), reason="marked")
        role = self._role(site, fact, stated, claims)
        if role.check != "never":
            setting = Setting(
                self.ledger,
                self.reader.notation,
                self.marker.vocabulary,
                self.later,
                site.display,
                complete=site.marking == "claim",
            )
            inquiry = Inquiry(site, role, claims, setting, self.reader, self.marker, Allowance(self.judge))
            if step := self._inquire(inquiry, definition):
                return step
        self.recorder.given(site, role, claims[0], definition)
        return steps.given(site, role, stated if role.name == "definition" and stated else fact)

    def _role(self, site: Site, fact: t.Fact, stated: t.Definition | None, claims: list[Reading]) -> Role:
        role = role_of(site, fact, stated, self.ledger, self.marker)
        earlier = self.ledger.repeated(fact, site.display)
        if earlier and earlier.stated and site.marking != "claim" and not site.previous:
            role = Role("quotation", "it repeats what was given earlier")
        if role.check == "never" and not site.inline and _is_ill_formed(fact, claims):
            role = role._replace(check="alone")
        is_customary = stated is not None and stated.head.key in customary(claims[0])
        if role.name == "definition" and role.check == "fully" and is_customary:
            role = role._replace(restates=True)
        return role

    def _is_directed(self, definition: t.Definition) -> bool:
        """A display never replaces what a directive defines."""
        earlier = self.ledger.definitions.get(definition.head.key)
        return earlier is not None and earlier.stated

    def _inquire(self, inquiry: Inquiry, definition: Reading | None) -> Step | None:
        """None if the relation does not hold, and need not."""
        site, claim, is_claim = inquiry.site, inquiry.readings[0], inquiry.role.name == "claim"
        if finding := inquiry.verify():
            return self._accept(inquiry, finding, definition)
        may_inherit = (
            inquiry.role.restates and inquiry.role.check == "fully" and self.ledger.mistakes(inquiry.reach)
        )
        doubtful = inquiry.explain() if is_claim or may_inherit else None
        meant = next(iter(inquiry.match.stages), None)
        if doubtful and doubtful.case.grounds.standing == Standing.REFUTED:
            self.recorder.unverified(site, claim, Standing.REFUTED, meant)
            return steps.resting_on_doubt(inquiry, doubtful)
        if is_claim and self._starts_ill_formed(inquiry):
            self.recorder.unverified(site, claim, Standing.REFUTED)
            return steps.inherited(site)
        found = None if doubtful and is_claim else blame(inquiry)
        if isinstance(found, Fault):
            self.recorder.unverified(site, claim, Standing.REFUTED, found.finding.case.grounds.stage)
            return steps.refuted(inquiry, found)
        if not is_claim:
            return None
        self.ledger.obscure |= inquiry.unexplained() - self.ledger.used
        if doubtful is None and (step := self._as_no_claim(inquiry, definition)):
            return step
        self.recorder.unverified(site, claim, Standing.OPEN)
        return steps.resting_on_doubt(inquiry, doubtful) if doubtful else steps.undecided(inquiry, found)

    def _starts_ill_formed(self, inquiry: Inquiry) -> bool:
        """Its left side has the fault of form for which the link before it was refuted."""
        before, sides = inquiry.site.previous, forms.sides(inquiry.fact)
        entry = self.ledger.links.get(before) if before else None
        if entry is None or sides is None or entry.standing != Standing.REFUTED:
            return False
        return any(misfits(sides[0])) or any(idle_sums(sides[0], t.ONE))

    def _as_no_claim(self, inquiry: Inquiry, definition: Reading | None) -> Step | None:
        """A step about symbols that nothing else speaks of may be there to give their meaning."""
        site, claim, ledger = inquiry.site, inquiry.readings[0], self.ledger
        stated = definition.statement if definition else None
        renames = isinstance(stated, t.Definition) and self.marker.definition(stated.head.key)
        is_scripted = any(f.case.grounds.stage and not f.case.strays for f in inquiry.failures)
        if site.marking or (is_scripted and not renames):
            return None
        role = role_by_default(
            site, inquiry.fact, stated if isinstance(stated, t.Definition) else None, ledger
        )
        if role and role.name == "definition":
            self.recorder.given(site, role, claim, definition)
            return steps.given(site, role, stated)
        silent = inquiry.fact.free - ledger.definitions.keys() - ledger.wanted
        undefined = [
            key for key in silent if r"\partial" not in key.name and not ledger.equations([key], site.display)
        ]
        known = [e.statement for e in ledger.definitions_of([inquiry.fact])]
        meanings = unfolded(inquiry.fact, undefined, [d for d in known if isinstance(d, t.Definition)])
        if meanings and not any(map(ledger.is_circular, meanings)):
            self.recorder.unfolded(site, claim, meanings)
            named = ", ".join(to_latex(meaning.head) for meaning in meanings)
            return steps.given(site, Role("definition", f"it only writes out {named}, which nothing defines"))
        if role:
            self.recorder.given(site, role, claim, None)
            return steps.given(site, role, inquiry.fact)
        return None

    def _accept(self, inquiry: Inquiry, finding: Finding, definition: Reading | None) -> Step | None:
        stage = finding.case.grounds.stage
        if (stage and is_supposed(stage)) or _only_repeats_the_script(finding):
            if stage:
                self.marker.reach(stage)
            role = Role(
                "definition" if definition else "assumption", "the exercise's script supposes the same"
            )
            self.recorder.given(inquiry.site, role, inquiry.readings[0], definition)
            return steps.given(inquiry.site, role, inquiry.fact)
        reading = inquiry.readings[0] if finding.case.grounds.start else finding.case.reading
        self.recorder.verified(inquiry.site, reading, definition, finding)
        return steps.verified(inquiry, finding)


def _is_ill_formed(fact: t.Fact, readings: list[Reading]) -> bool:
    """Even a definition is wrong if its shapes cannot fit, or if a sum in it runs over the wrong letter."""
    sides = forms.sides(fact)
    return cannot_fit(readings) or (sides is not None and any(idle_sums(sides[1], sides[0])))


def _only_repeats_the_script(finding: Finding) -> bool:
    script, sides = finding.case.grounds.script, forms.sides(finding.case.claim.fact)
    supposed = map(forms.sides, filter(forms.is_equation, script.assumptions if script else ()))
    return sides is not None and any(ends in (sides, sides[::-1]) for ends in supposed)
