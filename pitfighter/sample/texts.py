"""What the sample league's players write. Each is a template for `str.format`."""

TEAM_STORIES = (
    "{team} began as a debt. **{leader}** owed the pit-master more than a life was worth, and offered several.\n\n"
    "They sleep over the tannery, train at dawn, and have never once been paid on time.",
    "Nobody invited {team}. They followed the noise down Sump Street, and **{leader}** asked who was winning.\n\n"
    "> We were told there would be dinner.",
    "{team} fight for a roof. The old one fell in with the comet, and **{leader}** has the price of every slate by"
    " heart.\n\n- Rafters: paid for\n- Slates: half\n- A door: next season",
    "The bookmakers will not say where {team} come from, and take their stakes with tongs. **{leader}** signs for the"
    " purse, always after dark.",
    "Every one of {team} was sold to the pits by somebody. **{leader}** keeps the list, and crosses off a name for each"
    " season that they live through.",
    "{team} meet in a cellar that is on no map. **{leader}** says that the gold is for candles, and it does seem to"
    " take a great many.",
)
WARRIOR_STORIES = (
    "{name} wants one thing: a season as champion, and then a farm a long way from any sand.",
    "{name} came to the city to find a brother, found him on the other side of the pit, and does not speak of it.",
    "{name} has been left for dead twice, and took it personally both times.",
    "{name} counts the crowd before each fight, and will retire on the night that it is smaller than the last.",
    "{name} could have bought a way out a year ago, and put the whole sum on a sure thing.",
    "{name} believes that the comet was a message, and that it was addressed to {name}.",
)
EPITAPHS = (
    "Said it was only a scratch.",
    "Never took a step back. *One would have done.*",
    "Owed us all money, and is missed for it.",
    "First through the gate, every time.",
    "The odds were good.",
    "Gone to a quieter pit.",
    "Ducked, but late.",
    "Worth every crown, and there were not many.",
    "Left a helmet, hardly used.",
    "The crowd went quiet. It had never done that before.",
    "Asked to be remembered as taller.",
    "Held the gate for as long as it took.",
)
WINNERS_ACCOUNTS = (
    "We had a plan, and for once {rival} kept to it too. Hold the middle, let them come, and **do not chase**.",
    "Closer than the report makes it look. One more turn and {rival} would have had us, so the first round is on me.",
    "I would like to call it tactics. It was sixes. My thanks to {rival} for standing where the sixes were.",
)
LOSERS_ACCOUNTS = (
    "I have had words with the dice, and they are spending the week in the freezer. Well fought, {rival}.",
    "We were winning until the fighting started. I want {rival} again, and *soon*.",
    "Lessons learned:\n\n- Stay together\n- Buy helmets\n- Never bet the helmet money",
)
ON_A_REPORT = (
    "Best match of the season so far. I had a clear view from behind my hands.",
    "I said {winner} all along. I only wish that I had said it to the bookmaker.",
    "Somebody has to stop {winner} before they can afford armour.",
)
# An owner's boast, the rival's answer, and a word from somebody who is watching.
ON_A_FIXTURE = (
    (
        "Bring a cart, {away}. You will not all be walking home.",
        "We will bring one for the gold.",
        "Mine is on {home}.",
    ),
    ("Two new recruits are painted and ready.", "Good. We like them fresh.", "At these odds it has to be {home}."),
    ("Same arena as last time?", "Only if somebody has fed the eel.", "I am backing {home}, against my judgement."),
)
ANNOUNCEMENT = (
    "**The fixtures are up.** Any two teams that have yet to meet this season now have a date.\n\n"
    "You can bet on any of them from today, at the odds that its book opens with."
)
HOUSE_RULES = """\
# At the table

- A die that leaves the table, or lands cocked, is rolled again.
- Say what a model is carrying before the first turn, if it does not show.
- Measure whenever you like.

# The pit

- The Sump Eel lives in any flooded pit. Do not ask what it eats.
- The winner sweeps the sand, and the loser puts the scenery away.

# Missing a night

Tell your opponent by the day before, and the organiser will move the fixture.
"""
