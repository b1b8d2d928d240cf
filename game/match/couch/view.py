"""A match on the couch as the big screen sees it, or as one person's phone does."""

from dataclasses import replace

from game.engine import Side
from game.i18n import _, ordinal
from game.match import wording
from game.match.couch.play import CouchPlay
from game.match.modes.standard import NO_ADVICE, Advice, match_result, prizes, standard_view
from game.match.modes.view import Backer, Card, Ending, Entrant, PartyView, Placing, Result, View
from game.match.party import Party, PartyFormat
from game.match.party.knockout import Knockout
from game.match.party.stays_on import StaysOn
from game.match.roster import Player, Role


def couch_view(play: CouchPlay, viewer: Player | None = None, advice: Advice = NO_ADVICE) -> View:
    match, seats, state = play.match, play.seats, play.state
    side = next((side for side in Side if viewer and seats[side].id == viewer.id), None)
    view = standard_view(
        match,
        seats,
        side,
        {match.to_move: play.referee.clock_left},
        recap=play.referee.recap,
        advice=advice,
        is_watching=viewer is not None and side is None,
    )
    if not (state.is_party or state.room or play.is_over):
        return view
    party = _party_view(play, viewer) if state.is_party or state.room else None
    shows_next_two = party and play.is_break and (party.is_called or party.contenders)
    on_show = play.party.begun() if shows_next_two else (state.before or state.tally).party
    view = replace(
        view,
        panels=tuple(_card(play, each) for each in view.panels if isinstance(each, Card)),
        captions=_captions(play, on_show, view.captions),
        result=_result(play, viewer, side) if play.is_over else None,
        party=party,
        you=viewer,
        aside=_aside(play, viewer) if viewer else "",
        leave_warning=_leave_warning(play, viewer) if viewer else "",
    )
    return _with_status(play, view.saying(_interruption(play)), viewer)


def entrant(play: CouchPlay, player: Player) -> Entrant:
    wins, attendance = dict(play.party.standings).get(player.id, 0), play.attendance
    is_leader, is_ready = player == attendance.leader, player.id in play.ready
    return Entrant(player, wins, is_leader, attendance.is_away(player), is_ready)


def _with_status(play: CouchPlay, view: View, viewer: Player | None) -> View:
    """The headline for winning a party or a knockout match, or for being called up to play."""
    match, party = play.match, view.party
    if view.result:
        has_won = viewer is None or viewer.id == play.party.winner
        has_played = viewer and viewer.id in play.party.players
        ending = Ending.CHAMPION if has_won else Ending.LOST if has_played else None
        is_about_the_winner = match.champion and not play.state.is_party
        note = view.note if is_about_the_winner else ""
        return replace(view, headline=view.result.headline, ending=ending, note=note)
    if viewer and party and party.is_called:
        side = Side.X if viewer.id == play.party.pair[0] else Side.O
        rival = play.called[side is Side.X].label
        # Translators: you play against this player.
        note = _("You play {name}.", name=rival)
        # Translators: {side} is X or O.
        aside = _("You are {side}, and you move second.", side=side.value)
        if side is play.opener:
            aside = _("You are {side}, and you move first.", side=side.value)
        # Translators: a headline: you play in the next round.
        return replace(view, headline=_("You're up"), tone=side, note=note, aside=aside)
    if winner := match.champion:  # of one match of a knockout
        champion = play.seats[winner]
        headline = wording.wins(champion.label, champion == viewer, wording.Won.STAGE)
        if viewer == play.seats[winner.other]:
            # Translators: a headline: you have lost your match in a knockout.
            headline = _("You're out")
        ending = Ending.WON if view.ending is Ending.CHAMPION else view.ending
        return replace(view, headline=headline, ending=ending)
    return view


def _interruption(play: CouchPlay) -> str:
    if play.skip:
        by, skipped = play.skip
        return wording.skipped(skipped.label, by.label if by else None)
    if (mover := play.mover) and play.attendance.is_away(mover):
        if play.referee.clock_left is not None:
            return _(
                "Waiting for {name}, whose phone is away. The clock has stopped.", name=mover.label
            )
        return _("Waiting for {name}, whose phone is away.", name=mover.label)
    return ""


def _card(play: CouchPlay, card: Card) -> Card:
    player, result = play.seats[card.side], play.match.result
    winner = result and result.winner
    guesses = play.guesses.last if winner else play.guesses.open
    was_right = winner is card.side if winner else None
    backers = (
        Backer(play.roster[id_], was_right) for id_, on in guesses.items() if on == player.id
    )
    icon = card.icon if play.is_over else ""
    is_away = play.attendance.is_away(player)
    return card._replace(backers=tuple(backers), icon=icon, is_away=is_away)


def _captions(play: CouchPlay, party: Party, usual: tuple[str, str]) -> tuple[str, str]:
    stage = usual[0]
    if isinstance(party, Knockout) and play.state.is_party:
        is_known = party.seated and not party.winner
        stage = _(
            wording.STAGES[party.depth] if is_known else wording.PARTY_FORMATS[play.state.format]
        )
    elif play.state.is_party:
        stage = _(wording.PARTY_FORMATS[PartyFormat.STAYS_ON])
    return stage, usual[1]


def _party_view(play: CouchPlay, viewer: Player | None) -> PartyView:
    party, roster, called = play.party, play.roster, play.called
    queue = party.queue if isinstance(party, StaysOn) and not play.is_over else ()
    is_between_matches = isinstance(party, Knockout) and called and not any(party.score)
    may_guess = viewer is not None and not play.is_over and play.may_guess(viewer)
    backed = play.guesses.open.get(viewer.id) if viewer and may_guess else None
    return PartyView(
        call=_call(play),
        awaited="" if viewer in play.awaited else _awaited(play),
        up=tuple(entrant(play, player) for player in called),
        queue=tuple(entrant(play, roster[id_]) for id_ in queue),
        players=roster.everyone,
        bracket=party if isinstance(party, Knockout) and is_between_matches else None,
        knockout=party if isinstance(party, Knockout) else None,
        is_called=bool(
            viewer and called and viewer in play.awaited and viewer.id not in play.state.seated
        ),
        backed=None if backed is None else Side.X if backed == party.pair[0] else Side.O,
        contenders=tuple(roster[id_] for id_ in party.pair) if may_guess else (),
        guess_score=_guess_score(play, viewer) if viewer else "",
    )


def _guess_score(play: CouchPlay, viewer: Player) -> str:
    made, right = (each.get(viewer.id, 0) for each in (play.guesses.made, play.guesses.right))
    winner = play.match.result and play.match.result.winner
    if not (winner and (backed := play.guesses.last.get(viewer.id))):
        return ""
    if backed == play.seats[winner].id:
        return _("You guessed right! Your score is {right} of {made}.", right=right, made=made)
    return _("You guessed wrong. Your score is {right} of {made}.", right=right, made=made)


def _call(play: CouchPlay) -> str:
    if play.is_over:
        return ""
    if not play.is_break:
        return _next_match(play) if isinstance(play.party, Knockout) else ""
    match [each.label for each in play.called if each.id not in play.state.seated]:
        case [name]:
            # Translators: a headline: this player plays in the next round.
            return _("{name} is up", name=name)
        case [x, o]:
            return _("{x} and {o} are up", x=x, o=o)
    return _("The same two again")


def _next_match(play: CouchPlay) -> str:
    """Who meets after the two at the board."""
    party, seated = play.party, play.state.seated
    while not party.winner and party.pair == seated:
        party = party.after(Side.X)
    if party.winner:
        return _("The winner takes the trophy.") if play.state.is_party else ""
    match [play.roster[id_].label for id_ in party.pair if id_ not in seated]:
        case [x, o]:
            return _("Next, {x} plays {o}.", x=x, o=o)
        case names:
            return _("Next, the winner plays {name}.", name=names[0])


def _awaited(play: CouchPlay) -> str:
    awaited = play.awaited if play.is_break else []
    away = [each.label for each in awaited if play.attendance.is_away(each)]
    match away, [each.label for each in awaited]:
        case [name], _:
            return _("Waiting for {name}, whose phone is away.", name=name)
        case [x, o], _:
            return _("Waiting for {x} and {o}, whose phones are away.", x=x, o=o)
        case _, [name]:
            return _("Waiting for {name} to press Ready.", name=name)
        case _, [x, o]:
            return _("Waiting for {x} and {o} to press Ready.", x=x, o=o)
    return ""


def _aside(play: CouchPlay, viewer: Player) -> str:
    """When this person plays, or where they came."""
    party, leader = play.party, play.attendance.leader
    if viewer.role is Role.WATCHING:
        return _("Every place is taken. You play when one comes free.")
    if viewer.id not in party.players:
        return _("You play in the next game.")
    if play.is_over:
        return (
            _("{name} can start a rematch.", name=leader.label)
            if leader and leader != viewer
            else ""
        )
    if viewer.id in party.pair:
        rivals = [each for each in play.called if each.id not in (viewer.id, *play.state.seated)]
        return _("You play {name}.", name=rivals[0].label) if rivals else ""
    if isinstance(party, StaysOn):
        return wording.in_line(party.queue.index(viewer.id) + 1)
    if viewer.id in party.contenders:
        return _("You are still in. Your match comes later.")
    place = party.places[[id_ for id_, _wins in party.standings].index(viewer.id)]
    # Translators: out of a knockout. {place} is an ordinal, such as 3rd.
    return _("You are out. Your place: {place}", place=ordinal(place))


def _leave_warning(play: CouchPlay, viewer: Player) -> str:
    if play.match.result is None and viewer.id in play.state.seated:
        return _("You lose this round, and the game goes on without you.")
    return _("The game goes on without you.")


def _result(play: CouchPlay, viewer: Player | None, side: Side | None) -> Result:
    match, party, roster = play.match, play.party, play.roster
    if not play.state.is_party:
        winner = Side.X if party.winner == play.state.seated[0] else Side.O
        guessers = list(roster.everyone.values())
        result = match_result(match, play.seats, winner, side, play.guesses.right, guessers)
        loser = play.seats[winner.other]
        return (
            result._replace(news=_("{name} has left.", name=loser.label))
            if loser.role is Role.GONE
            else result
        )
    standings = tuple(
        Placing(roster[id_], wins, place)
        for (id_, wins), place in zip(party.standings, party.places, strict=True)
    )
    champion = standings[0].player
    # The party, unlike the roster, stays as it is when someone leaves or returns on the podium.
    leavers = set(party.everyone) - set(party.players)
    eligible = {id_: each for id_, each in roster.everyone.items() if id_ not in leavers}
    return Result(
        wording.wins(champion.label, champion == viewer, wording.Won.PARTY),
        standings,
        rounds=match.rounds,
        players=roster.everyone,
        prizes=prizes(match.rounds, eligible, play.guesses.right),
    )
