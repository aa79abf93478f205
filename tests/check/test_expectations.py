"""Derivations with expectations, end to end. All of them are in passages/wider, and these run each time."""

import pytest
from check.marked import PASSAGES, VERIFIED, checked, outcome, passages

WRITTEN = {passage.name: passage for passage in passages(PASSAGES / "wider" / "expectations.txt")}
SETTLED = [
    "two-gaussians.md", "off-policy.tex", "bellman.tex", "soft-value.md", "diffusion-prior-term.tex",
    "mixture-by-name.tex",
]  # fmt: skip


def outcomes_of(name):
    steps = checked(WRITTEN[name].text, name)
    marks = WRITTEN[name].marks.items()
    return {
        outcome(mark, {step.verdict for step in steps if step.place.line == line}) for line, mark in marks
    }


@pytest.mark.parametrize("name", SETTLED)
def test_a_derivation_is_verified_and_its_slip_refuted(name):
    assert outcomes_of(name) == outcomes_of(name.replace(".", "-slip.")) == {"best"}


@pytest.mark.parametrize(
    "name",
    ["generator.md", "moment-matching.md", "unstated-prior.md", "bayesian-weights.md", "action-value.tex"],
)
def test_a_step_that_needs_what_is_not_written_is_not_refuted(name):
    assert "unsound" not in outcomes_of(name)


@pytest.mark.parametrize(
    "relation",
    [
        r"\mathbb{E}_{\tau\sim p}[\sum_{t=1}^T r(s_t)] = \mathbb{E}_{\tau\sim q}[\sum_{t=1}^T r(s_t)]",
        r"\mathbb{E}_{x\sim p}[\ell] = \mathbb{E}_{x\sim q}[\ell]",
        r"\mathbb{E}_{z\sim q}[z_1 f(z)] = z_1 \mathbb{E}_{z\sim q}[f(z)]",
        r"\underset{x\sim p}{\mathbb{E}}[f(x)] = \underset{x\sim q}{\mathbb{E}}[f(x)]",
        r"\langle f(x)\rangle_p = \langle f(x)\rangle_q",
        r"\mathbb{E}_\pi[G_t \mid S_t = s] = \mathbb{E}_\mu[G_t \mid S_t = s]",
        r"\mathbb{E}[G_t \mid S_t = s] = \mathbb{E}[G_t \mid S_{t+1} = s]",
        r"\nabla_\theta \mathbb{E}_{q_\theta(z)}[\log q_\theta(z)] = 0",
        r"\mathrm{KL}(p\|q) = \mathrm{KL}(q\|p)",
    ],
)
def test_a_change_of_measure_is_never_verified(relation):
    [step] = checked(f"We get\n$${relation}$$\n")
    assert step.verdict not in VERIFIED
