"""Which of the host's languages a deck is written in, where that shows."""

from collections.abc import Sequence

from partyhost.cards import Song
from partyhost.decks.reading import Card
from partyhost.language.phrasebook import languages, load
from partyhost.language.text import fold

_CARDS_READ = 500


def language_of(cards: Sequence[Card]) -> str | None:
    """Told from the sentences, since a title is often foreign. A bare list of words gives None."""
    sentences = (
        f"{card.excerpt} {card.clue1} {card.clue2}" if isinstance(card, Song) else card.text for card in cards
    )
    words = fold(" ".join([text for text in sentences if text][:_CARDS_READ])).split()
    counts = {
        code: sum(map(set(load(code).table("deck")["common_words"]).__contains__, words))
        for code in languages()
    }
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] > 2 * (sum(counts.values()) - counts[best]) else None
