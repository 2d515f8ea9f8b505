-- +goose Up
-- The mails that each game has acted on, so that none acts twice.
CREATE TABLE mails (
    game   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    digest TEXT NOT NULL,
    PRIMARY KEY (game, digest)
);

-- Where to look for a Discord user's seats. The game itself says whether they still have one.
CREATE TABLE discord_users (
    discord_user TEXT NOT NULL,
    game         TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (discord_user, game)
);
CREATE INDEX discord_users_game ON discord_users (game);

-- Discord commands that wait for their users to say which game they are for.
CREATE TABLE drafts (
    id      TEXT PRIMARY KEY,
    expires BIGINT NOT NULL,
    draft   TEXT NOT NULL
);
