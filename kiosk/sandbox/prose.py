"""Seeded English prose in the manner of an office report."""

from random import Random

OPENINGS = [
    "After a long discussion",
    "In the second quarter",
    "Since the last inspection",
    "With few exceptions",
    "As agreed in March",
    "Despite the heavy rain",
    "Before the winter closure",
    "On most weekday mornings",
    "For the third year running",
    "At the request of the board",
    "Although funds were limited",
    "Once the survey was complete",
]
SUBJECTS = [
    "the committee",
    "our regional office",
    "the night porter",
    "each department",
    "the finance team",
    "an outside auditor",
    "the building manager",
    "a group of volunteers",
    "the pharmacy",
    "the town library",
    "every new supplier",
    "the working party",
]
VERBS = [
    "reviewed",
    "approved",
    "questioned",
    "measured",
    "replaced",
    "published",
    "examined",
    "postponed",
    "simplified",
    "recorded",
    "compared",
    "organised",
    "checked",
    "described",
    "extended",
    "requested",
]
OBJECTS = [
    "the annual budget",
    "several delivery schedules",
    "the quality of drinking water",
    "a plan for the eastern wing",
    "the emergency lighting",
    "twelve maintenance contracts",
    "the archive of old drawings",
    "its policy on travel expenses",
    "the kitchen equipment",
    "a summary of public comments",
    "the training programme",
    "all outstanding invoices",
    "the size of the waiting room",
    "a proposal for solar panels",
]
ENDINGS = [
    "and found nothing unusual",
    "because demand had grown quickly",
    "without raising the yearly fee",
    "so that work could begin in spring",
    "while the main entrance was closed",
    "and will report again next month",
    "to avoid further delay",
    "with help from the local college",
    "although two questions remain open",
    "before the figures were made public",
    "and thanked everyone involved",
    "at a lower cost than expected",
]


def sentence(random: Random) -> str:
    clause = " ".join(random.choice(words) for words in (SUBJECTS, VERBS, OBJECTS, ENDINGS))
    if random.random() < 0.5:
        return f"{random.choice(OPENINGS)}, {clause}."
    return f"{clause[0].upper()}{clause[1:]}."


def paragraph(random: Random) -> str:
    return " ".join(sentence(random) for _ in range(random.randint(4, 8)))
