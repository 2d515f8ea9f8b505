// Package store keeps hosted games in SQLite or PostgreSQL, with the same SQL for both.
//
// It holds no transaction open while a game is worked on. A [Change] names the version
// that it was made from, and is refused if another came first.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
)

// Store is an open database.
type Store struct {
	// With SQLite the writer has one connection, which River shares. With PostgreSQL the two are one.
	reader, writer *sql.DB
	driver         riverdriver.Driver[*sql.Tx]
	// listeners is set for PostgreSQL, and batch for SQLite.
	listeners *pgxpool.Pool
	batch     *batcher

	load, loadWithLines, loadLine, loadDigest, loadSession *sql.Stmt
	updateGame, upsertLine                                 *sql.Stmt

	jobs     *river.Client[*sql.Tx]
	listener Listener
	health   health
}

// IsPostgres reports whether a database's name is a PostgreSQL URL, and not an SQLite file.
func IsPostgres(name string) bool {
	return strings.HasPrefix(name, "postgres://") || strings.HasPrefix(name, "postgresql://")
}

// Open opens a database, making it if need be, and brings its tables up to date.
func Open(ctx context.Context, name string) (*Store, error) {
	s, err := connect(ctx, name)
	if err != nil {
		return nil, err
	}
	err = s.migrate(ctx)
	if err == nil {
		err = s.prepare(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", describe(name), err), s.Close())
	}
	return s, nil
}

// describe names a database without its password.
func describe(name string) string {
	if IsPostgres(name) {
		return "the PostgreSQL database"
	}
	return name
}

func connect(ctx context.Context, name string) (*Store, error) {
	s := &Store{}
	var err error
	if IsPostgres(name) {
		err = s.connectPostgres(ctx, name)
	} else {
		err = s.connectSQLite(name)
	}
	if err == nil {
		err = s.writer.PingContext(ctx)
		if err != nil {
			_ = s.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", describe(name), err)
	}
	return s, nil
}

func (s *Store) connectPostgres(ctx context.Context, name string) error {
	config, err := pgxpool.ParseConfig(name)
	if err != nil {
		return err
	}
	s.listeners, err = pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	s.writer = stdlib.OpenDB(*config.ConnConfig)
	s.writer.SetMaxOpenConns(16)
	s.writer.SetMaxIdleConns(16)
	s.reader, s.driver = s.writer, riverdatabasesql.NewWithPgxListener(s.writer, s.listeners)
	return nil
}

func (s *Store) connectSQLite(name string) error {
	if strings.Contains(name, "://") {
		return errors.New("a database is a file, or a URL that begins with postgres://")
	}
	// The file holds every secret, so only its owner may read it. SQLite gives its side files the same mode.
	if file, err := os.OpenFile(name, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
		_ = file.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return errors.Unwrap(err)
	}
	source := sqliteURI(name) + "&_pragma=foreign_keys(1)"
	// On macOS a plain fsync leaves data in the drive's cache. Other systems ignore fullfsync.
	const durable = "&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)&_pragma=checkpoint_fullfsync(1)"
	var writerErr, readerErr error
	s.writer, writerErr = sql.Open("sqlite", source+durable+"&_txlock=immediate")
	s.reader, readerErr = sql.Open("sqlite", source+"&_pragma=query_only(1)")
	if err := errors.Join(writerErr, readerErr); err != nil {
		return err
	}
	s.writer.SetMaxOpenConns(1)
	s.reader.SetMaxOpenConns(4)
	s.reader.SetMaxIdleConns(4)
	s.driver, s.batch = riversqlite.New(s.writer), newBatcher(s.writer)
	return nil
}

func sqliteURI(file string) string {
	return "file:" + url.PathEscape(filepath.ToSlash(file)) + "?_pragma=busy_timeout(10000)"
}

// Close closes the database.
func (s *Store) Close() error {
	if s.listeners != nil {
		s.listeners.Close()
	}
	return errors.Join(s.reader.Close(), s.writer.Close())
}
