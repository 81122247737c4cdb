"""Fits stored picks to their form. They may come from a file, or name a deleted character."""

from collections.abc import Container
from typing import NamedTuple

from pyrules.app.editing import Values, id_in, is_being_typed, item_of, picks_people
from pyrules.core import Form, InputError, Move
from pyrules.core.forms.fields import Field, Several
from pyrules.core.forms.form import Part


class Cast(NamedTuple):
    """The ids that a pick may name."""

    rollers: Container[str] = ()
    strangers: Container[str] = ()  # They can be aimed at, but no roll of theirs can be set up.


NOBODY = Cast()


def fitted(form: type[Form], picks: object, who: str = "", cast: Cast = NOBODY) -> Values:
    """A value for each field of `form`: its pick, if the form can show that, or else its start."""
    given = picks if isinstance(picks, dict) else {}
    values = {
        name: _value(form.fields[name], given.get(name, start), who, cast)
        if name in given or isinstance(item_of(form.fields[name]), Part)
        else start
        for name, start in form.start().items()
    }
    return values | {"who": who} if issubclass(form, Move) else values


def _value(field: Field, value: object, who: str, cast: Cast) -> object:
    item = item_of(field)
    if picks_people(field):
        # A part starts from the defaults when it is given as no more than its character's id.
        picked = {
            str(id_in(each)): each for each in (value if isinstance(value, list) else [value])
        }
        here = [
            fitted(item.form, each, other, cast) if isinstance(item, Part) else other
            for other, each in picked.items()
            if other in cast.rollers or (other in cast.strangers and not isinstance(item, Part))
        ]
        return here if item is not field else next(iter(here), "")
    if isinstance(field, Several) and isinstance(value, list):
        return [_value(item, row, who, cast) for row in value[: field.most]]
    if isinstance(field, Part):
        return fitted(field.form, value, who, cast)
    try:
        return value if is_being_typed(field, value) else field.dump(field.clean(value))
    except InputError:
        return _value(field, field.start(), who, cast) if item is not field else field.start()
