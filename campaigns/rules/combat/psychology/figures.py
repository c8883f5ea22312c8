"""Loads and checks figures.toml."""

from pathlib import Path

from campaigns.rules.fight_events import Nerves
from campaigns.rules.schema.base import Face, Positive, RuleData
from campaigns.rules.schema.core import ChartResult, D6Chart
from campaigns.rules.toml_files import read_toml


class AnimosityResult(ChartResult):
    leaves: Nerves


class PsychologyFigures(RuleData):
    company_within: Positive
    wanders_on: Face
    takes_offence_on: Face
    offences: D6Chart[AnimosityResult]


PSYCHOLOGY = PsychologyFigures.model_validate(read_toml(Path(__file__).with_name("figures.toml")))
