"""The people at a table as a phone lists them: the standings, the queue and the bracket."""

from game.i18n import _, ordinal
from game.match import wording
from game.match.faces import Mood
from game.match.party.bracket import Pairing, height, walk
from game.match.party.knockout import Knockout
from game.match.party.stays_on import StaysOn
from game.match.roster import Player, Role
from game.net.phones.pages import Person, Row, Section
from game.table.table import Table


def person(table: Table, player: Player, mood: Mood = Mood.CALM) -> Person:
    return Person(
        player.label,
        player.face,
        mood,
        is_leader=player.id == table.presence.leader,
        is_away=table.is_away(player),
        has_helper=player.sight is not None,
        untranslated="" if player.name else player.recorded_name,
    )


def standings(table: Table) -> tuple[Row, ...]:
    """One who never played has no place, and nor has one who is still in a knockout."""
    format_, rows = table.format, []
    is_open = isinstance(format_, Knockout) and not format_.winner
    for (id_, wins), place in zip(format_.standings, format_.places, strict=True):
        label = ordinal(place) if place > is_open else ""
        rows.append(Row(label, person(table, table.roster[id_]), wins if place else None))
    return tuple(rows)


def sections(table: Table) -> tuple[Section, ...]:
    format_, roster = table.state.format, table.roster
    if format_ is None:
        return ()
    found = _stages(table, format_) if isinstance(format_, Knockout) else []
    found.append(Section(_("Standings"), (standings(table),)))
    queue = format_.queue if isinstance(format_, StaysOn) and not format_.winner else ()
    if rows := [Row(str(n), person(table, roster[id_]), None) for n, id_ in enumerate(queue, 1)]:
        found.append(Section(_("Queue"), (tuple(rows),)))
    watchers = (p for p in roster.here if p.role is Role.WATCHING or p.id not in format_.players)
    if rows := [Row("", person(table, each), None) for each in watchers]:
        found.append(Section(_("Watching"), (tuple(rows),)))
    return tuple(found)


def _stages(table: Table, knockout: Knockout) -> list[Section]:
    matches = [(each, depth) for each, depth in walk(knockout.bracket) if isinstance(each, Pairing)]
    return [
        Section(
            _(wording.STAGES[stage]),
            tuple(_match(table, knockout, each) for each, depth in matches if depth == stage),
        )
        for stage in reversed(range(height(knockout.bracket)))
    ]


def _match(table: Table, knockout: Knockout, pairing: Pairing) -> tuple[Row, ...]:
    ids, winner = map(knockout.winner_of, (pairing.x, pairing.o)), knockout.winner_of(pairing)
    return tuple(
        Row(
            "",
            person(table, table.roster[id_]) if id_ else Person("?", None),
            wins if any(pairing.score) else None,
            is_out=winner not in (None, id_),
        )
        for id_, wins in zip(ids, pairing.score, strict=True)
    )
