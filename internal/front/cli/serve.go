package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/hosting/store"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// withDatabase adds --db. Its default may hold a password, so it is not shown in the help.
func (c *command) withDatabase() func() string {
	name := c.Flags().String("db", "", "the SQLite `FILE`, or a postgres:// URL; by default $DEMIURGE_DB, or demiurge.db")
	return func() string { return cmp.Or(*name, os.Getenv("DEMIURGE_DB"), "demiurge.db") }
}

func serveCommand() *cobra.Command {
	var addr string
	var database func() string
	options, logFormat := server.Options{Version: version()}, "text"
	c := define("serve", "Host games, for browsers and programs", `demiurge serve
demiurge serve --open --url https://play.example.org --proxy --db postgres://demiurge@localhost/demiurge`,
		cobra.NoArgs, func(c *command, _ []string) error {
			options.Database, options.OperatorKey, options.SMTP = database(), strings.TrimSpace(os.Getenv("DEMIURGE_ADMIN_KEY")), cmp.Or(options.SMTP, os.Getenv("DEMIURGE_SMTP"))
			options.IMAP = cmp.Or(options.IMAP, os.Getenv("DEMIURGE_IMAP"))
			options.OIDCSecret = strings.TrimSpace(os.Getenv("DEMIURGE_OIDC_SECRET"))
			options.DiscordAPI, options.DiscordToken = discordBot()
			options.Log = slog.New(slog.NewTextHandler(c.ErrOrStderr(), nil))
			if logFormat == "json" {
				options.Log = slog.New(slog.NewJSONHandler(c.ErrOrStderr(), nil))
			}
			return c.serve(addr, options)
		}).withChoice(&logFormat, "log", "the format of the log, which goes to standard error", "text", "json")
	database = c.withDatabase()
	flags := c.Flags()
	flags.StringVar(&addr, "addr", "127.0.0.1:8080", "listen on this `HOST:PORT`")
	flags.BoolVar(&options.Open, "open", false, "let anyone sign up, and create a few games each hour")
	flags.StringVar(&options.URL, "url", "", "the `URL` at which players reach the server, if that is not its address")
	flags.BoolVar(&options.Proxy, "proxy", false, "take each caller's address from X-Forwarded-For, as set by a proxy in front")
	flags.Float64Var(&options.Rate, "rate", 100, "the requests a second allowed to each link or address; 0 for no limit")
	flags.StringVar(&options.SMTP, "smtp", "", "send mail through this `URL`, as smtp://USER:PASSWORD@HOST:PORT; by default $DEMIURGE_SMTP")
	flags.StringVar(&options.MailFrom, "mail-from", "", "the sender's `ADDRESS` on mail")
	flags.StringVar(&options.IMAP, "imap", "", "read players' replies from the mailbox at this `URL`, as imaps://USER:PASSWORD@HOST; by default $DEMIURGE_IMAP")
	flags.BoolVar(&options.MailPipe, "mail-pipe", false, "invite players to reply to mail, which a mail server hands to POST /api/mail")
	flags.StringVar(&options.DiscordKey, "discord-key", "", "answer the Discord application with this public key, in `HEX`; $DEMIURGE_DISCORD_TOKEN lets its bot post")
	flags.StringVar(&options.DiscordApp, "discord-app", "", "the Discord application's `ID`; by default, the one in each request")
	flags.StringVar(&options.OIDCIssuer, "oidc-issuer", "", "let people sign in through the OpenID Connect provider at this `URL`")
	flags.StringVar(&options.OIDCClient, "oidc-client", "", "the client `ID` that the provider gave this server; $DEMIURGE_OIDC_SECRET is its secret")
	flags.BoolVar(&options.PrivateWebhooks, "private-webhooks", false, "let webhooks reach private and link-local addresses")
	flags.StringVar(&options.Maps, "maps", "", "offer the maps in this `FOLDER` for new games")
	flags.BoolVar(&options.NewKey, "new-key", false, "replace the operator's link, and print the new one")
	return c.Command
}

func (c *command) serve(addr string, options server.Options) error {
	ctx, stop := signal.NotifyContext(c.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := net.Listen("tcp", addr)
	if isPortInUse(err) {
		return fmt.Errorf("something else is using %s; choose another port with --addr", addr)
	} else if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	local := *listener.Addr().(*net.TCPAddr)
	if local.IP.IsUnspecified() {
		local.IP = net.IPv4(127, 0, 0, 1)
	}
	if options.SMTP != "" && options.URL == "" {
		options.Log.Warn("--smtp is given without --url, so the links in mail will lead to " + local.String() + ", which players may not reach")
	}
	options.URL = strings.TrimRight(cmp.Or(options.URL, "http://"+local.String()), "/")
	if os.Getenv("GOGC") == "" { // the live heap is small, so a little more memory spares much collecting
		defer debug.SetGCPercent(debug.SetGCPercent(200))
	}
	s, err := server.Start(ctx, options)
	if err != nil {
		return err
	}
	greeting := "Demiurge is at " + options.URL + "/\n"
	if s.NewKey != "" {
		greeting += "The operator's link creates games. Keep it, as it is shown only now:\n\n    " + options.URL + "/#operator=" + s.NewKey + "\n\n"
	} else if options.OperatorKey == "" {
		greeting += "If you have lost the operator's link, start with --new-key.\n"
	}
	if err := c.write(greeting); err != nil {
		return errors.Join(err, s.Close())
	}
	go func() {
		<-ctx.Done()
		stop() // a second signal ends it at once
	}()
	return s.Serve(ctx, listener)
}

// isPortInUse knows Windows's own number for that, which Go does not match with EADDRINUSE.
func isPortInUse(err error) bool {
	const windowsAddressInUse = syscall.Errno(10048) // WSAEADDRINUSE
	return errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse)
}

func backupCommand() *cobra.Command {
	var database func() string
	c := define("backup TARGET", "Copy a server's database, even while it runs, to a new file or an empty PostgreSQL database", `demiurge backup monday.db
demiurge backup --db postgres://demiurge@localhost/demiurge monday.db
demiurge backup --db monday.db postgres://demiurge@localhost/restored`,
		cobra.ExactArgs(1), func(c *command, args []string) error {
			games, err := store.Copy(c.Context(), database(), args[0])
			if err != nil {
				return err
			}
			return c.write("Copied " + text.Count(games, "game") + ".\n")
		})
	database = c.withDatabase()
	return c.Command
}
