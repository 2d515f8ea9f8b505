-- +goose Up
-- A deleted account keeps its row, with no name, so that others' ratings can still be worked out again.
CREATE TABLE accounts (
    id        TEXT PRIMARY KEY,
    name      TEXT NOT NULL,
    name_key  TEXT UNIQUE,
    state     TEXT NOT NULL,
    created   BIGINT NOT NULL,
    password  TEXT NOT NULL,
    failures  INTEGER NOT NULL DEFAULT 0,
    next_try  BIGINT NOT NULL DEFAULT 0,
    email     TEXT NOT NULL DEFAULT '',
    notices   TEXT NOT NULL DEFAULT '{}',
    mean      DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    games     INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX accounts_email ON accounts (lower(email));
CREATE INDEX accounts_rating ON accounts (mean DESC, name_key) WHERE games > 0 AND state = 'open';

-- Who an OpenID Connect provider says that someone is.
CREATE TABLE identities (
    identity TEXT PRIMARY KEY,
    account  TEXT NOT NULL REFERENCES accounts
);
CREATE INDEX identities_account ON identities (account);

CREATE TABLE sessions (
    hash    TEXT PRIMARY KEY,
    account TEXT NOT NULL REFERENCES accounts,
    created BIGINT NOT NULL,
    used    BIGINT NOT NULL,
    device  TEXT NOT NULL
);
CREATE INDEX sessions_account ON sessions (account);

-- Secrets that work once, such as that in a mail to reset a password.
CREATE TABLE tickets (
    hash    TEXT PRIMARY KEY,
    purpose TEXT NOT NULL,
    account TEXT NOT NULL,
    detail  TEXT NOT NULL,
    expires BIGINT NOT NULL
);
CREATE INDEX tickets_account ON tickets (account);
CREATE INDEX tickets_expires ON tickets (expires);

CREATE TABLE mutes (
    account TEXT NOT NULL REFERENCES accounts,
    muted   TEXT NOT NULL REFERENCES accounts,
    PRIMARY KEY (account, muted)
);

-- Listings and seats repeat what a game's own row says, so that it can be searched. They are written with that row.
-- The host fills them in for games that are older than these tables.
CREATE TABLE listings (
    game       TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    created    BIGINT NOT NULL,
    invitation TEXT NOT NULL,
    listed     INTEGER NOT NULL,
    free       INTEGER NOT NULL,
    begun      INTEGER NOT NULL,
    veiled     INTEGER NOT NULL,
    ended      BIGINT,
    stalls     BIGINT
);
CREATE INDEX listings_invitation ON listings (invitation);
CREATE INDEX listings_lobby ON listings (begun DESC, created DESC, game) WHERE listed = 1 AND free > 0;
CREATE INDEX listings_finished ON listings (ended DESC, game) WHERE listed = 1 AND ended IS NOT NULL;
CREATE INDEX listings_stalls ON listings (stalls, game) WHERE stalls IS NOT NULL;

CREATE TABLE seats (
    game    TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    link    TEXT NOT NULL,
    seat    TEXT NOT NULL,
    account TEXT REFERENCES accounts,
    held    INTEGER NOT NULL,
    PRIMARY KEY (game, link)
);
CREATE INDEX seats_link ON seats (link);
CREATE INDEX seats_account ON seats (account) WHERE account IS NOT NULL;

CREATE TABLE deadlines (
    game    TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    phase   TEXT NOT NULL,
    account TEXT NOT NULL REFERENCES accounts,
    kept    INTEGER NOT NULL,
    PRIMARY KEY (game, phase, account)
);
CREATE INDEX deadlines_account ON deadlines (account);

-- A result outlasts its game, so that erasing a game changes no rating. Games are numbered as they end.
CREATE TABLE results (
    game             TEXT NOT NULL,
    account          TEXT NOT NULL REFERENCES accounts,
    number           BIGINT NOT NULL,
    ended            BIGINT NOT NULL,
    variants         TEXT NOT NULL,
    seat             TEXT NOT NULL,
    score            DOUBLE PRECISION NOT NULL,
    inherited        INTEGER NOT NULL,
    quit             INTEGER NOT NULL,
    rated            INTEGER NOT NULL,
    mean_before      DOUBLE PRECISION NOT NULL,
    deviation_before DOUBLE PRECISION NOT NULL,
    mean_after       DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (game, account)
);
CREATE INDEX results_account ON results (account, number);
CREATE INDEX results_number ON results (number);
