package servertest

import (
	"cmp"
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"golang.org/x/oauth2"

	"github.com/demiurge-judge/demiurge/internal/front/server"
	"github.com/demiurge-judge/demiurge/internal/hosting/account"
)

const (
	providerClient = "demiurge"
	providerSecret = "the-clients-secret"
)

// Provider is an OpenID Connect provider on loopback. It insists on the client's secret, on PKCE, and on each code's being used once.
type Provider struct {
	URL string

	key    crypto.PrivateKey
	mu     sync.Mutex
	grants map[string]grant
	// visitor is whom it takes the next browser to be, and forged is what it puts in their token besides.
	visitor string
	forged  Object
	// refusal is the error with which it sends a browser back instead, if any.
	refusal string
}

type grant struct {
	challenge, redirect string
	claims              Object
}

// StartProvider starts a provider.
func StartProvider(t testing.TB) *Provider {
	public, private, err := ed25519.GenerateKey(nil)
	Must(t, err)
	p := &Provider{key: private, grants: map[string]grant{}}
	described := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: public, KeyID: "1", Algorithm: oidc.EdDSA}}, Algorithms: []string{oidc.EdDSA}}
	mux := http.NewServeMux()
	mux.Handle("/", described)
	mux.HandleFunc("GET /auth", p.authorize)
	mux.HandleFunc("POST /token", p.exchange)
	web := httptest.NewServer(mux)
	t.Cleanup(web.Close)
	p.URL = web.URL
	described.SetIssuer(p.URL)
	return p
}

// Options has a server use the provider.
func (p *Provider) Options(o server.Options) server.Options {
	o.OIDCIssuer, o.OIDCClient, o.OIDCSecret = p.URL, providerClient, providerSecret
	return o
}

// Expect says who the next visitors are, and any claims to put in place of the right ones.
func (p *Provider) Expect(visitor string, forged Object) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.visitor, p.forged = visitor, forged
	p.refusal = ""
}

// Refuse has the next visitors sent back with an error, such as access_denied.
func (p *Provider) Refuse(code string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.refusal = code
}

func (p *Provider) authorize(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	q := r.URL.Query()
	if q.Get("client_id") != providerClient || q.Get("response_type") != "code" || q.Get("code_challenge_method") != "S256" {
		http.Error(w, "invalid_request", http.StatusBadRequest)
		return
	}
	if p.refusal != "" {
		http.Redirect(w, r, q.Get("redirect_uri")+"?"+url.Values{"error": {p.refusal}, "state": {q.Get("state")}}.Encode(), http.StatusFound)
		return
	}
	claims := Object{
		"iss": p.URL, "aud": providerClient, "sub": "id of " + p.visitor, "preferred_username": p.visitor,
		"nonce": q.Get("nonce"), "exp": time.Now().Add(time.Hour).Unix(),
	}
	maps.Copy(claims, p.forged)
	code := rand.Text()
	p.grants[code] = grant{q.Get("code_challenge"), q.Get("redirect_uri"), claims}
	http.Redirect(w, r, q.Get("redirect_uri")+"?"+url.Values{"code": {code}, "state": {q.Get("state")}}.Encode(), http.StatusFound)
}

func (p *Provider) exchange(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, secret, _ := r.BasicAuth()
	g, known := p.grants[r.FormValue("code")]
	delete(p.grants, r.FormValue("code"))
	proven := g.challenge == oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) && g.redirect == r.FormValue("redirect_uri")
	if !known || !proven || cmp.Or(secret, r.FormValue("client_secret")) != providerSecret {
		writeJSON(w, http.StatusBadRequest, Object{"error": "invalid_grant"})
		return
	}
	claims, _ := json.Marshal(g.claims)
	writeJSON(w, http.StatusOK, Object{"access_token": "unused", "token_type": "Bearer", "id_token": oidctest.SignIDToken(p.key, "1", oidc.EdDSA, string(claims))})
}

// Vouch takes someone from a server to the provider, and returns what they bring back.
func (p *Provider) Vouch(c Client, visitor string) account.Return {
	c.T.Helper()
	return p.Forge(c, visitor, nil)
}

// Forge is [Provider.Vouch] with some claims that are wrong.
func (p *Provider) Forge(c Client, visitor string, forged Object) account.Return {
	c.T.Helper()
	p.Expect(visitor, forged)
	departure := Decode[account.Departure](c.T, c.Call("", "POST /api/provider/depart", nil))
	answer := httptest.NewRecorder()
	p.authorize(answer, httptest.NewRequestWithContext(c.T.Context(), http.MethodGet, departure.URL, nil))
	back, err := url.Parse(answer.Header().Get("Location"))
	Must(c.T, err)
	if back.Query().Get("state") != departure.State {
		c.T.Fatalf("the provider answered %d, and sent the visitor to %q", answer.Code, back)
	}
	return account.Return{Code: back.Query().Get("code"), Secret: departure.Secret}
}
