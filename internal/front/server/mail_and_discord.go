package server

import (
	"context"
	"errors"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/demiurge-judge/demiurge/internal/front/discord"
	"github.com/demiurge-judge/demiurge/internal/front/mail"
	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
)

const discordPath = "/api/discord"

// configureMail sets up the mail that goes out, and the mailbox for replies.
func configureMail(config *hosting.Config, o Options) (err error) {
	config.TakesMail = o.IMAP != "" || o.MailPipe
	if o.SMTP == "" {
		if config.TakesMail {
			return errors.New("to take mail, the server must send it too: give --smtp and --mail-from")
		}
		return nil
	}
	config.Mailer, err = notice.NewMailer(o.SMTP, o.MailFrom, o.URL)
	if err == nil && o.IMAP != "" {
		config.Mailbox, err = mail.NewMailbox(o.IMAP)
	}
	return err
}

// configureDiscord returns the server's endpoint, which has no host yet, or nil if it is to have none.
func (s *Server) configureDiscord(config *hosting.Config) (*discord.Endpoint, error) {
	o := s.options
	if o.DiscordKey == "" && o.DiscordApp == "" {
		return nil, nil
	}
	application, err := discord.NewApplication(o.DiscordKey, o.DiscordApp)
	if err != nil {
		return nil, err
	}
	config.Discord = notice.NewDiscord(o.DiscordAPI, o.DiscordToken, o.URL, o.Version)
	// Every request comes from Discord's own addresses, so users are counted instead.
	admit := func(user, command string) time.Duration {
		if command == "map" {
			command = "map.png"
		}
		return s.limits.admit(caller{address: "Discord user " + user}, command)
	}
	return &discord.Endpoint{Application: application, Admit: admit}, nil
}

func (a api) mailRoutes() {
	type outcome struct {
		Fate hosting.Fate `json:"fate" enum:"taken,repeated,ignored" doc:"Mail from a stranger or a program is ignored."`
	}
	route(a, "POST /api/mail", "take-mail", "the operator", "Act on one RFC 5322 message, which is the body; after any failure, send it again",
		func(ctx context.Context, in *struct {
			RawBody []byte `contentType:"message/rfc822"`
		}) (*answer[outcome], error) {
			fate, err := a.host.TakeMail(ctx, mail.Parse(in.RawBody))
			return reply(outcome{fate}, err)
		}, a.forOperator, taking(mostPipedMail))
}

// mostPipedMail is more than a mail may be, so that a player who sends too much is told.
const mostPipedMail = 4 * mail.MostBytes

func (a api) discordRoutes() {
	route(a, "POST "+discordPath, "discord", "Discord, which signs each request", "Answer a Discord interaction", func(ctx context.Context, in *struct {
		Signature string `header:"X-Signature-Ed25519"`
		Timestamp string `header:"X-Signature-Timestamp"`
		RawBody   []byte
	}) (*answer[any], error) {
		if a.discord == nil {
			return nil, huma.Error404NotFound("this server has no Discord application")
		}
		response, err := a.discord.Answer(ctx, in.Signature, in.Timestamp, in.RawBody)
		if errors.Is(err, discord.ErrUnsigned) {
			return nil, huma.Error401Unauthorized(err.Error())
		} else if err != nil {
			return nil, huma.Error400BadRequest(err.Error())
		}
		return reply[any](response, nil)
	})
}
