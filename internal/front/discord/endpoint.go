// Package discord is an application on Discord's interactions endpoint: it turns commands into calls on a host.
package discord

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/demiurge-judge/demiurge/internal/hosting"
	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
)

const (
	// answerWithin leaves a second of Discord's three for the network.
	answerWithin = 2 * time.Second
	// tokenLife is how long Discord takes an answer. An older request can only be a copy that someone has kept.
	tokenLife = 15 * time.Minute
	// workLimit bounds a command's work, with the sending of a late answer.
	workLimit = 3 * time.Minute
)

// The errors of a request that is not Discord's.
var (
	ErrUnsigned   = errors.New("this is not signed by the server's Discord application")
	ErrUnreadable = errors.New("this is not an interaction")
)

// Application says which one a server is.
type Application struct {
	key ed25519.PublicKey
	id  string
}

// NewApplication takes the public key and id from Discord's developer portal. The id may be left empty.
func NewApplication(key, id string) (Application, error) {
	decoded, err := hex.DecodeString(key)
	if err != nil || len(decoded) != ed25519.PublicKeySize {
		return Application{}, fmt.Errorf("the Discord key is the application's public key, of %d hexadecimal digits", 2*ed25519.PublicKeySize)
	}
	return Application{decoded, id}, nil
}

// signed reports whether a request is the application's, and recent.
func (a Application) signed(signature, timestamp string, body []byte) bool {
	decoded, err := hex.DecodeString(signature)
	if err != nil || !ed25519.Verify(a.key, append([]byte(timestamp), body...), decoded) {
		return false
	}
	seconds, err := strconv.ParseInt(timestamp, 10, 64)
	return err == nil && time.Since(time.Unix(seconds, 0)).Abs() < tokenLife
}

// Endpoint answers an application's interactions.
type Endpoint struct {
	Application
	Host *hosting.Host
	// Admit returns how long a user must wait before a command, or zero.
	Admit func(user, command string) time.Duration

	working sync.WaitGroup
}

// Answer returns the response to a request. If the work takes long, or makes a file, that response defers it.
func (e *Endpoint) Answer(ctx context.Context, signature, timestamp string, body []byte) (*discordgo.InteractionResponse, error) {
	if !e.signed(signature, timestamp, body) {
		return nil, ErrUnsigned
	}
	var in interaction
	if err := json.Unmarshal(body, &in); err != nil {
		return nil, ErrUnreadable
	}
	if in.Type == discordgo.InteractionPing {
		return &discordgo.InteractionResponse{Type: discordgo.InteractionResponsePong}, nil
	}
	if in.user() == "" {
		return nil, ErrUnreadable
	}
	if e.id != "" {
		in.App = e.id
	}
	inTime := make(chan reply)
	tooLate := make(chan struct{})
	defer close(tooLate)
	e.working.Go(func() {
		// An order that has been sent is filed, even if Discord stops waiting.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), workLimit)
		defer cancel()
		r := e.act(ctx, in)
		select {
		case inTime <- r:
			if r.Files == nil {
				return
			}
		case <-tooLate:
		}
		e.complete(ctx, in, r)
	})
	select {
	case r := <-inTime:
		if r.Files == nil {
			return r.response(in), nil
		}
	case <-time.After(answerWithin):
	}
	return deferral(in), nil
}

// Wait returns once every answer that was deferred has been sent, or the context ends.
func (e *Endpoint) Wait(ctx context.Context) {
	done := make(chan struct{})
	go func() {
		e.working.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
}

// complete sends the answer that was deferred. Discord may not yet have read the deferral, and then knows of no message.
func (e *Endpoint) complete(ctx context.Context, in interaction, r reply) {
	const attempts = 5
	if r.box != nil {
		r = say("The server was too slow to open the box. Give the command again.")
	}
	var err error
	pause := 100 * time.Millisecond
	for range attempts {
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
		err = e.Host.Discord.Complete(ctx, in.App, in.Token, r.DiscordMessage)
		if err == nil {
			return
		}
		pause *= 3
		if early, ok := errors.AsType[notice.TooSoon](err); ok {
			pause = early.Wait
		}
	}
	e.Host.Log.Warn("the answer to a Discord command was not delivered", "error", err)
}
