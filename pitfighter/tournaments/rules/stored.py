"""What a field means when a stored build, entry or step leaves it out. A new field gets a value, and none changes."""

from campaigns.rules.schema.stored import StoredDefaults
from pitfighter.tournaments.rules.bout_state import BoutEntry
from pitfighter.tournaments.rules.characters import CharacterStats
from pitfighter.tournaments.rules.steps import Adjustment, BoutReply, KnockoutReopening, Loss

STEP_KINDS: dict[str, type[BoutReply | Loss | Adjustment | KnockoutReopening]] = {
    "reply": BoutReply,
    "loss": Loss,
    "adjustment": Adjustment,
    "reopening": KnockoutReopening,
}

STORED = StoredDefaults(
    {
        CharacterStats: {"calling": "", "trained": [], "proficiency": None, "ac": None, "max_hp": None, "bonuses": {}},
        BoutEntry: {"spent": [], "is_npc": False, "drunk": False, "fatigue": []},
        BoutReply: {"question": ""},
        Loss: {"winners_hp": None, "roll_off": []},
        Adjustment: {"what": "", "amount": 0, "build": None},
        KnockoutReopening: {"side": 2},
    }
)
