package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/demiurge-judge/demiurge/internal/hosting"
)

const (
	shortestPassword = 8
	longestPassword  = 200
	// costFormat is how a hash says what it cost, in the PHC string format.
	costFormat = "m=%d,t=%d,p=%d"
)

// cost is the work that argon2id is asked for.
type cost struct {
	kibibytes, passes uint32
	lanes             uint8
}

// usualCost is one of those in OWASP's Password Storage Cheat Sheet.
var usualCost = cost{kibibytes: 19 << 10, passes: 2, lanes: 1}

// hasher lets only a few passwords be hashed at once, so that a crowd signing in leaves the games their processor.
type hasher chan struct{}

func newHasher() hasher { return make(hasher, max(1, runtime.GOMAXPROCS(0)/2)) }

func (h hasher) derive(ctx context.Context, password string, salt []byte, c cost) ([]byte, error) {
	select {
	case h <- struct{}{}:
		defer func() { <-h }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Keyboards differ in how they send an accent.
	return argon2.IDKey(norm.NFKC.Bytes([]byte(password)), salt, c.passes, c.kibibytes, c.lanes, 32), nil
}

// hashNew checks a new password, and returns what to store of it.
func (h hasher) hashNew(ctx context.Context, password string) (string, error) {
	if n := utf8.RuneCountInString(password); n < shortestPassword || n > longestPassword {
		return "", refuse(hosting.Invalid, "password: it must have from %d to %d characters", shortestPassword, longestPassword)
	}
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // it never fails
	c, encode := usualCost, base64.RawStdEncoding.EncodeToString
	key, err := h.derive(ctx, password, salt, c)
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, c.kibibytes, c.passes, c.lanes, encode(salt), encode(key)), err
}

// matches reports whether a hash was made from a password.
func (h hasher) matches(ctx context.Context, password, hash string) (bool, error) {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 {
		return false, nil // the account has no password
	}
	var c cost
	_, costErr := fmt.Sscanf(parts[3], costFormat, &c.kibibytes, &c.passes, &c.lanes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	want, keyErr := base64.RawStdEncoding.DecodeString(parts[5])
	if err := errors.Join(costErr, saltErr, keyErr); err != nil {
		return false, fmt.Errorf("a password's hash is damaged: %w", err)
	}
	key, err := h.derive(ctx, password, salt, c)
	return subtle.ConstantTimeCompare(key, want) == 1, err
}
