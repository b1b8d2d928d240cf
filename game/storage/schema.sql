-- Version 1 of records.db. A blank line separates one statement from the next.

-- A person has a name, or only a number if they gave none. The computer has a level.
CREATE TABLE players (
    id          INTEGER PRIMARY KEY,
    key         TEXT UNIQUE,  -- the same for every spelling of a name
    name        TEXT NOT NULL DEFAULT '',
    number      INTEGER NOT NULL DEFAULT 0,
    level       TEXT UNIQUE,
    face        TEXT,
    sight       INTEGER NOT NULL DEFAULT 2,  -- how many plies their helper looks ahead
    streak      INTEGER NOT NULL DEFAULT 0,
    best_streak INTEGER NOT NULL DEFAULT 0,
    is_owner    INTEGER NOT NULL DEFAULT 0,  -- has played as this game's own player, not on the couch
    used        INTEGER  -- orders the names that are offered. The latest is the highest
);

-- A table knows each person by an id of its own, which is called a seat here.
CREATE TABLE seats (
    seat      TEXT PRIMARY KEY,
    player    INTEGER REFERENCES players ON DELETE SET NULL,
    name_hash INTEGER NOT NULL  -- changes when they take another name at the table
) WITHOUT ROWID;

CREATE TABLE matches (
    id         INTEGER PRIMARY KEY,
    key        TEXT NOT NULL UNIQUE,
    last_round INTEGER,  -- null if every round was undone
    is_decided INTEGER NOT NULL DEFAULT 0,
    stage      INTEGER,  -- of an arcade run
    points     INTEGER
);

CREATE INDEX played_matches ON matches (last_round) WHERE last_round IS NOT NULL;

-- Against the computer, a round that was undone and ended again has two rows. The first result is
-- the one in the history, and the last is the one in the match.
CREATE TABLE rounds (
    id          INTEGER PRIMARY KEY,
    key         TEXT NOT NULL,
    in_history  INTEGER NOT NULL,
    in_match    INTEGER NOT NULL DEFAULT 1,
    match       INTEGER NOT NULL REFERENCES matches,
    date        TEXT NOT NULL,
    mode        TEXT NOT NULL,
    rules       TEXT NOT NULL,
    level       TEXT,
    side        TEXT,  -- the one that was played at this screen, or null for both
    x           INTEGER REFERENCES players ON DELETE SET NULL,
    o           INTEGER REFERENCES players ON DELETE SET NULL,
    x_seat      TEXT,
    o_seat      TEXT,
    alias       TEXT NOT NULL,  -- what an opponent who is no person in Records was called
    moves       TEXT NOT NULL,
    dealt       INTEGER NOT NULL,
    winner      TEXT,
    reason      TEXT NOT NULL,
    assisted    INTEGER NOT NULL,
    x_slips     INTEGER NOT NULL,
    o_slips     INTEGER NOT NULL,
    x_score     INTEGER NOT NULL,  -- after this round
    o_score     INTEGER NOT NULL,
    champion    TEXT,  -- if this round decided a match for two
    is_walkover INTEGER NOT NULL,
    UNIQUE (key, in_history)
);

CREATE INDEX rounds_of_match ON rounds (match);

CREATE INDEX assisted_rounds ON rounds (match) WHERE assisted AND in_match;

CREATE INDEX rounds_of_x ON rounds (x);

CREATE INDEX rounds_of_o ON rounds (o);

-- Everyone in a party, best first.
CREATE TABLE standings (
    match  INTEGER NOT NULL REFERENCES matches,
    rank   INTEGER NOT NULL,
    player INTEGER REFERENCES players ON DELETE SET NULL,
    seat   TEXT,
    wins   INTEGER NOT NULL,
    place  INTEGER,  -- null until the party is over, and 0 for one who never played
    PRIMARY KEY (match, rank)
) WITHOUT ROWID;

-- How well a player played in each unassisted round.
CREATE TABLE form (
    round      INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    seat       TEXT,
    moves      INTEGER NOT NULL,
    best_moves INTEGER NOT NULL,
    picks      INTEGER NOT NULL,
    slips      INTEGER NOT NULL
);

CREATE INDEX form_of_round ON form (round);

CREATE INDEX form_of_player ON form (player, round);

CREATE TABLE saves (
    match    TEXT PRIMARY KEY,
    played   INTEGER NOT NULL,  -- the game that was played last has the highest
    revision TEXT NOT NULL,
    mode     TEXT NOT NULL,
    is_party INTEGER NOT NULL,
    owner    INTEGER REFERENCES players ON DELETE SET NULL,  -- against the computer
    game     TEXT NOT NULL  -- JSON, with no names and no past rounds
);

CREATE INDEX saves_in_order ON saves (played);

CREATE TABLE scores (
    run      TEXT UNIQUE,
    player   INTEGER REFERENCES players ON DELETE SET NULL,
    initials TEXT NOT NULL,
    score    INTEGER NOT NULL,
    stage    INTEGER NOT NULL,
    date     TEXT NOT NULL,
    won      INTEGER NOT NULL
);

CREATE TABLE ratings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rules  TEXT NOT NULL,
    rounds INTEGER NOT NULL,  -- how many had been rated, with this one
    rating INTEGER NOT NULL,
    PRIMARY KEY (player, rules, rounds)
) WITHOUT ROWID;

CREATE TABLE puzzles (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    puzzle INTEGER NOT NULL,  -- the key of its position, which ai/catalogue.py describes
    solved INTEGER NOT NULL
);

CREATE TABLE dailies (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day    TEXT NOT NULL,
    tries  INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    shown  INTEGER NOT NULL,
    PRIMARY KEY (player, day)
) WITHOUT ROWID;

-- A row for each round in which a tip was shown.
CREATE TABLE tips (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    tip    TEXT NOT NULL
);

CREATE TABLE deals (
    cells TEXT PRIMARY KEY,
    times INTEGER NOT NULL
) WITHOUT ROWID;

-- The files of earlier releases that have been read, so that none is read twice.
CREATE TABLE imports (
    file   TEXT NOT NULL,
    size   INTEGER NOT NULL,
    sha256 TEXT NOT NULL
);

-- Each player's results against each rival, so that Records never adds up the rounds. The triggers
-- below keep it up to date. 0 stands for nobody, who is also the rival in a party.
CREATE TABLE tallies (
    player       INTEGER NOT NULL,
    rival        INTEGER NOT NULL,
    rounds_won   INTEGER NOT NULL,
    rounds_lost  INTEGER NOT NULL,
    ties         INTEGER NOT NULL,
    matches_won  INTEGER NOT NULL,
    matches_lost INTEGER NOT NULL,
    PRIMARY KEY (player, rival)
) WITHOUT ROWID;

-- Inserting into this view adds one result to a tally, or with `times` of -1 takes it away.
CREATE VIEW tally (times, player, rival, is_round, won_round, won_match) AS SELECT 0, 0, 0, 0, 0, 0;

CREATE TRIGGER add_to_tally INSTEAD OF INSERT ON tally WHEN NEW.player IS NOT NULL BEGIN
    INSERT INTO tallies VALUES (
        NEW.player,
        ifnull(NEW.rival, 0),
        NEW.times * (NEW.won_round IS 1),
        NEW.times * (NEW.won_round IS 0),
        NEW.times * (NEW.is_round AND NEW.won_round IS NULL),
        NEW.times * (NEW.won_match IS 1),
        NEW.times * (NEW.won_match IS 0)
    ) ON CONFLICT (player, rival) DO UPDATE SET
        rounds_won = rounds_won + excluded.rounds_won,
        rounds_lost = rounds_lost + excluded.rounds_lost,
        ties = ties + excluded.ties,
        matches_won = matches_won + excluded.matches_won,
        matches_lost = matches_lost + excluded.matches_lost;
END;

CREATE TRIGGER round_added AFTER INSERT ON rounds WHEN NEW.mode != 'retry' BEGIN
    INSERT INTO tally VALUES
        (NEW.in_match, NEW.x, NEW.o, 1, NEW.winner = 'X', NEW.champion = 'X'),
        (NEW.in_match, NEW.o, NEW.x, 1, NEW.winner = 'O', NEW.champion = 'O');
END;

CREATE TRIGGER round_deleted AFTER DELETE ON rounds WHEN OLD.mode != 'retry' BEGIN
    INSERT INTO tally VALUES
        (-OLD.in_match, OLD.x, OLD.o, 1, OLD.winner = 'X', OLD.champion = 'X'),
        (-OLD.in_match, OLD.o, OLD.x, 1, OLD.winner = 'O', OLD.champion = 'O');
END;

CREATE TRIGGER round_changed AFTER UPDATE ON rounds WHEN OLD.mode != 'retry' BEGIN
    INSERT INTO tally VALUES
        (-OLD.in_match, OLD.x, OLD.o, 1, OLD.winner = 'X', OLD.champion = 'X'),
        (-OLD.in_match, OLD.o, OLD.x, 1, OLD.winner = 'O', OLD.champion = 'O'),
        (NEW.in_match, NEW.x, NEW.o, 1, NEW.winner = 'X', NEW.champion = 'X'),
        (NEW.in_match, NEW.o, NEW.x, 1, NEW.winner = 'O', NEW.champion = 'O');
END;

CREATE TRIGGER standing_added AFTER INSERT ON standings WHEN NEW.place > 0 BEGIN
    INSERT INTO tally VALUES (1, NEW.player, NULL, 0, NULL, NEW.rank = 0);
END;

CREATE TRIGGER standing_deleted AFTER DELETE ON standings WHEN OLD.place > 0 BEGIN
    INSERT INTO tally VALUES (-1, OLD.player, NULL, 0, NULL, OLD.rank = 0);
END;

CREATE TRIGGER standing_changed AFTER UPDATE ON standings BEGIN
    INSERT INTO tally VALUES
        (-(ifnull(OLD.place, 0) > 0), OLD.player, NULL, 0, NULL, OLD.rank = 0),
        (ifnull(NEW.place, 0) > 0, NEW.player, NULL, 0, NULL, NEW.rank = 0);
END;
