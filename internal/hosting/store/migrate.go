package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"
)

// Version is the version of the databases that this program writes.
const Version = 5

//go:embed migrations
var migrations embed.FS

func (s *Store) migrator() (*goose.Provider, error) {
	dialect, folder, bytesType := goose.DialectSQLite3, "migrations/sqlite", "BLOB"
	if s.listeners != nil {
		dialect, folder, bytesType = goose.DialectPostgres, "migrations/postgres", "BYTEA"
	}
	files, err := fs.Sub(migrations, folder)
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(dialect, s.writer, files, goose.WithGoMigrations(linesMigration(bytesType)))
}

func (s *Store) migrate(ctx context.Context) error {
	if s.listeners != nil {
		// Servers that start together take turns. The lock goes with its connection.
		pooled, err := s.listeners.Acquire(ctx)
		if err != nil {
			return err
		}
		conn := pooled.Hijack()
		defer func() { _ = conn.Close(ctx) }()
		if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock(hashtext('demiurge migrations'))`); err != nil {
			return err
		}
	}
	ours, err := s.migrator()
	if err != nil {
		return err
	}
	current, _, err := ours.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > Version {
		return fmt.Errorf("it has version %d, from a newer Demiurge; this one reads up to version %d", current, Version)
	}
	if _, err := ours.Up(ctx); err != nil {
		return err
	}
	rivers, err := rivermigrate.New(s.driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = rivers.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}
