// Package server is the HTTP API of a host, and the process that serves it.
package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"time"

	"github.com/demiurge-judge/demiurge/internal/front/discord"
	"github.com/demiurge-judge/demiurge/internal/hobby"
	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/account"
	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
)

// Options configure a server. docs/hosting.md explains them.
type Options struct {
	Database, URL, Version string
	// OperatorKey is the operator's token. Without one the database's is used, unless a NewKey is wanted.
	OperatorKey string
	NewKey      bool
	Open, Proxy bool
	// Rate is in requests a second. Zero turns that limit off.
	Rate            float64
	SMTP, MailFrom  string
	PrivateWebhooks bool
	// IMAP is the URL of the mailbox for replies. MailPipe says that a mail server posts them instead.
	IMAP     string
	MailPipe bool
	// DiscordKey turns the Discord application on. The others are optional.
	DiscordKey, DiscordApp, DiscordToken, DiscordAPI string
	// OIDCIssuer names an OpenID Connect provider, which knows this server as a client. The secret is optional.
	OIDCIssuer, OIDCClient, OIDCSecret string
	// Maps is a folder of maps to offer, or "".
	Maps string
	Log  *slog.Logger

	// The rest have defaults, which tests change.
	Now           func() time.Time
	Seed          func() string
	Tick, Silence time.Duration
	Child         referee.Limits
	// EvenPriority keeps slow work from giving way to other programs.
	EvenPriority bool
}

// Server is a running host with its HTTP handler.
type Server struct {
	http.Handler
	// NewKey is the operator's token, if one has just been made.
	NewKey string

	options      Options
	host         *hosting.Host
	office       *account.Office
	operatorHash string
	limits       *limits
	// discord is nil if the server has no application there.
	discord *discord.Endpoint
}

// patience is how long a server that is stopping waits for its work to end.
const patience = 20 * time.Second

// Start opens the database and starts running its games.
func Start(ctx context.Context, o Options) (_ *Server, err error) {
	if u, err := url.Parse(o.URL); err != nil || u.Host == "" || u.Path != "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("the server's URL must be like https://play.example.org, with no path")
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Seed == nil {
		o.Seed = rand.Text
	}
	config := hosting.Config{
		Log: o.Log, URL: o.URL, Open: o.Open, Webhooks: notice.NewWebhooks(o.URL, o.Version, o.PrivateWebhooks), Now: o.Now, Seed: o.Seed,
		Tick: cmp.Or(o.Tick, 500*time.Millisecond), Silence: cmp.Or(o.Silence, 3*time.Second),
		Pool: referee.NewPool(max(4, runtime.GOMAXPROCS(0)), cmp.Or(o.Child, referee.Limits{Memory: 1 << 30, Time: time.Minute})),
	}
	config.Pool.EvenPriority = o.EvenPriority
	if o.Maps != "" {
		config.MapPaths, err = hobby.Find(o.Maps)
		if err != nil {
			return nil, fmt.Errorf("the folder of maps: %w", err)
		}
	}
	if err := configureMail(&config, o); err != nil {
		return nil, err
	}
	s := &Server{options: o, operatorHash: hosting.Hash(o.OperatorKey), limits: newLimits(o.Rate)}
	s.discord, err = s.configureDiscord(&config)
	if err != nil {
		return nil, err
	}
	provider, err := configureProvider(o)
	if err != nil {
		return nil, err
	}
	config.Store, err = store.Open(ctx, o.Database)
	if err != nil {
		return nil, err
	}
	if o.OperatorKey == "" {
		key := rand.Text()
		s.operatorHash, err = config.Store.OperatorKey(ctx, hosting.Hash(key), o.NewKey)
		if s.operatorHash == hosting.Hash(key) {
			s.NewKey = key
		}
	}
	if err == nil {
		s.host, err = hosting.Start(ctx, config)
	}
	if err != nil {
		return nil, errors.Join(err, config.Store.Close())
	}
	if s.discord != nil {
		s.discord.Host = s.host
	}
	s.office = account.NewOffice(s.host, provider)
	s.Handler = s.handler()
	return s, nil
}

// Serve answers requests until the context ends, lets those in hand finish, and closes the server.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler: s, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 32 << 10,
		ErrorLog: slog.NewLogLogger(s.options.Log.Handler(), slog.LevelError),
	}
	web.RegisterOnShutdown(s.host.EndStreams)
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	s.options.Log.Info("serving", "addr", listener.Addr().String(), "version", s.options.Version)
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
		s.options.Log.Info("stopping")
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	if web.Shutdown(ctx) != nil {
		_ = web.Close()
	}
	return errors.Join(err, s.Close())
}

// Close lets the jobs at work finish, and closes the database.
func (s *Server) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	s.host.EndStreams()
	if s.discord != nil {
		s.discord.Wait(ctx)
	}
	err := s.host.Stop(ctx)
	s.host.Pool.Close()
	return errors.Join(err, s.host.Store.Close())
}
