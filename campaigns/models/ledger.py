from django.db import models
from django.db.models import Q

from campaigns.models.campaign import Action

# The most that one form can move. A winning wager of this much is still far inside 64 bits.
LARGEST_AMOUNT = 10**15


class LedgerReason(models.TextChoices):
    PURSE = "purse", "Starting gold"
    HIRE = "hire", "Hiring"
    PURCHASE = "purchase", "Purchases"
    SALE = "sale", "Sales"
    STAKE = "stake", "Stake"
    PAYOUT = "payout", "Winning wager"
    WINNINGS = "winnings", "Match winnings"
    PRIZE = "prize", "Duel prize"
    UPKEEP = "upkeep", "Upkeep"
    FEE = "fee", "Fees"
    RANSOM = "ransom", "Ransoms"
    CAPTIVE = "captive", "Captives sold"
    WYRDSTONE = "wyrdstone", "Wyrdstone"
    LOOT = "loot", "Loot"
    ADJUSTMENT = "adjustment", "Adjustment"


class LedgerEntry(models.Model):
    """Gold in or out. No entry is ever removed or has its amount changed, and a team's balance is their sum."""

    team = models.ForeignKey("campaigns.Team", models.PROTECT, related_name="ledger")
    action = models.ForeignKey(Action, models.PROTECT, related_name="+")
    match = models.ForeignKey("campaigns.Match", models.PROTECT, null=True, related_name="ledger")
    reason = models.CharField(max_length=16, choices=LedgerReason)
    amount = models.BigIntegerField()
    text = models.TextField()

    class Meta:
        ordering = ("pk",)
        constraints = [models.CheckConstraint(condition=~Q(amount=0), name="an_entry_moves_gold")]

    def __str__(self) -> str:
        return self.text
