"""Numbers and lists, as they are written in a sentence."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

_SPELT = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_FACES = {str(n): f"{word}{'e' * (n == 6)}s" for n, word in enumerate(_SPELT) if n}
_PLURALS = {"die": "dice", "success": "successes", "try": "tries", "entry": "entries"}
_TYPED = str.maketrans("‘’\u02bc“”−–—", "'''\"\"---")


def plural(count: int, noun: str) -> str:
    """`noun` or its plural; the last word is the one that changes."""
    if count == 1:
        return noun
    start, space, last = noun.rpartition(" ")
    return start + space + _PLURALS.get(last, last + "s")


def many(count: int, noun: str) -> str:
    """As in "1 die" and "3 dice"."""
    return f"{figure(count)} {plural(count, noun)}"


def spelt(count: int, noun: str) -> str:
    """As in "two 1s" and "12 ones", where two figures would run together."""
    if count < len(_SPELT):
        return f"{_SPELT[count]} {plural(count, noun)}"
    return f"{count} {_FACES.get(noun) or plural(count, noun)}"


def figure(number: int) -> str:
    """A number with a true minus sign."""
    return str(number) if number >= 0 else f"−{-number}"


def signed(number: int) -> str:
    """As in "+2" and "−1"."""
    return f"+{number}" if number >= 0 else figure(number)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def an(name: str) -> str:
    """As in "a wand" and "an axe"."""
    return f"{'an' if name[:1].lower() in tuple('aeiou') else 'a'} {name}"


def is_bare(traits: str, dice: int) -> bool:
    """Whether `traits` tell no more of a pool than its size."""
    return traits in ("", f"Pool {dice}")


def pooled(traits: str, dice: int) -> str:
    """A pool's size, and where it comes from."""
    if is_bare(traits, dice):
        return f"The pool is {many(dice, 'die')}."
    return f"{traits}: {many(dice, 'die')}."


def listing(items: Iterable[object]) -> str:
    """As in "6, 8 and 9"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def reached(faces: list[int], target: int) -> str:
    """As in "Two dice reached 7 (the 8 and 9)"."""
    if not faces:
        return f"No die reached {target}"
    which = f" (the {listing(sorted(faces))})" if len(faces) <= 8 and target < 10 else ""
    return f"{capital(spelt(len(faces), 'die'))} reached {target}{which}"


def percent(chance: Fraction) -> str:
    """A chance for display. Only a certainty reads 0% or 100%."""
    ways, total = chance.numerator, chance.denominator
    if ways in (0, total):
        return "100%" if ways else "0%"
    if ways * 1000 < total:
        return "<0.1%"
    if ways * 1000 > total * 999:
        return ">99.9%"
    share = 100 * ways / total
    return f"{share:.0f}%" if 1 <= share <= 99 else f"{share:.1f}%"


def folded(text: str) -> str:
    """Text without the differences of case and spacing that people do not mean."""
    return " ".join(text.casefold().split())


def sort_key(name: str) -> str:
    """Sorts names in any letter case, and "Cultist 2" before "Cultist 10"."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold())


def searchable(text: str) -> str:
    """Text as a search compares it: lower case, with no accents and no curly quotes."""
    return re.sub(r"[^\0-\x7f]", lambda found: _plain(found[0]), text).lower()


@lru_cache(4096)
def _plain(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", letter.translate(_TYPED)).casefold()
    return "".join(part for part in parts if not unicodedata.combining(part))


def is_blank(text: str) -> bool:
    """Whether `text` shows nothing: it has only spaces, fillers and zero-width characters."""
    return all(
        unicodedata.category(letter) in ("Cc", "Cf", "Mn", "Zl", "Zp", "Zs")
        or letter in "\u115f\u1160\u2800\u3164\uffa0"
        for letter in text
    )


def unnumbered(name: str) -> str:
    """`name` without the number that tells it from others alike: "Cultist 3" gives "Cultist"."""
    return name.rstrip("0123456789 ")
