import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from partyhost.language.phrasebook import languages, load
from partyhost.language.sounds import Sounds

SOUNDS = {code: Sounds(load(code)) for code in languages()}


def pairs(**blocks):
    return [
        (language, *pair.strip().split("/"))
        for language, block in blocks.items()
        for pair in block.replace("\n", ",").split(",")
        if pair.strip()
    ]


HOMOPHONES = pairs(
    en="""
        flour/flower, knight/night, write/right, sea/see, two/too, rain/reign, plane/plain, mail/male
        hair/hare, whale/wail, meet/meat, piece/peace, tail/tale, road/rode, blue/blew, weight/wait
        eight/ate, hole/whole, cell/sell, knows/nose, stair/stare, deer/dear, horse/hoarse, board/bored
        tide/tied, toe/tow, paws/pause, you're/your, they're/there, walking/walkin', colour/color
        theatre/theater, grey/gray, doughnut/donut, rainbow/rain beau, homework/home work
        popcorn/pop corn, pancake/pan cake, fireplace/fire place, 7/seven, 21/twenty-one
        1999/nineteen ninety-nine, 4th/fourth, rock & roll/rock and roll, Zoë/Zoe
    """,
    fr="""
        vert/verre, mer/mère, maire/mère, pain/pin, sang/cent, eau/haut, saut/seau, conte/compte
        foie/fois, chant/champ, cou/coup, faim/fin, vin/vingt, voix/voie, tante/tente, chêne/chaîne
        ancre/encre, cœur/chœur, chanter/chanté, balai/ballet, cane/canne, reine/renne, sceau/sot
        poids/pois, amande/amende, autel/hôtel, la mie/l'ami, portefeuille/porte feuille, 7/sept
        80/quatre-vingts, toi & moi/toi et moi, garçon/garson
    """,
)
CONFUSED = pairs(
    en="""
        Ana/Anna, Jon/John, Sean/Shawn, Sara/Sarah, Catherine/Kathryn, Eric/Erik, Steven/Stephen
        Marc/Mark, Geoff/Jeff, Claire/Clare, Phillip/Filip, Chris/Kris, Amy/Aimee, Alan/Allen, Carl/Karl
        Lee/Leigh, Mary Ann/Maryann, José/Jose, Nick/Nic, Lindsay/Lindsey, Megan/Meghan, Ben/BEN
        Hannah/Hana, Zack/Zach, Michelle/Michele, Caitlin/Katelyn, Dylan/Dillon, Sophia/Sofia
        Rachel/Rachael
    """,
    fr="""
        Ana/Anna, Michel/Michèle, Frédéric/Frédérique, Mathieu/Matthieu, René/Renée, Pascal/Pascale
        Léa/Lea, Daniel/Danielle, Éric/Erik, Chloé/Cloé, Thibault/Thibaut, Sarah/Sara, Raphaël/Rafael
        Marc/Mark
    """,
)
DISTINCT = pairs(
    en="""
        Ana/Ben, cat/car, Tim/Tom, Dan/Don, Ben/Ken, Jon/Joan, Mary/Mark, Kate/Kat, Paul/Paula, Cy/Di
        Jo/Jay, bat/boat, cheese/chess, fire/fur, house/horse, Chris/Christine, 李/王, Маша/Саша, राम/रीम
        🙂/🎉, Ana/!!!
    """,
    fr="""
        Ana/Ben, Jean/Jeanne, Martin/Martine, Louis/Louise, François/Françoise, Léa/Léo, Simon/Simone
        Paul/Pierre, poisson/poison, rue/roue, pain/pont, poule/poulet, chat/char, dessus/dessous
        Denis/Denise
    """,
)


@pytest.mark.parametrize(("language", "one", "other"), HOMOPHONES)
def test_homophones_share_a_key(language, one, other):
    assert SOUNDS[language].key(one) == SOUNDS[language].key(other)


@pytest.mark.parametrize(("language", "one", "other"), CONFUSED)
def test_alike(language, one, other):
    assert SOUNDS[language].alike(one, other)


@pytest.mark.parametrize(("language", "one", "other"), DISTINCT)
def test_not_alike(language, one, other):
    assert not SOUNDS[language].alike(one, other)


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", ["李明", "Маша", "محمد", "राम", "さくら", "민수", "H", "E"])
def test_a_name_in_any_script_keeps_a_key(language, name):
    assert SOUNDS[language].key(name)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(languages()), st.text(max_size=20), st.text(max_size=20))
def test_any_text_has_a_key_and_likeness_is_mutual(language, one, other):
    sounds = SOUNDS[language]
    assert " " not in sounds.key(one)
    assert sounds.alike(one, one)
    assert sounds.alike(one, other) == sounds.alike(other, one)
