package pages_test

import (
	"bytes"
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	st "github.com/demiurge-judge/demiurge/internal/testkit/servertest"
)

// condition is how a device's network behaves.
type condition int

const (
	working condition = iota
	// offline lets nothing through to the API.
	offline
	// slow holds each request that changes something, until the condition changes.
	slow
	// lossy delivers each such request, and loses its reply.
	lossy
	// noChoices holds each request for what a seat can order, until the condition changes.
	noChoices
)

// network is a proxy between one device and the test's server.
type network struct {
	proxy *httputil.ReverseProxy

	mu        sync.Mutex
	condition condition
	// changed is closed when the condition changes.
	changed chan struct{}
	// cut ends the event streams.
	streams context.Context
	cut     context.CancelFunc
	// writes holds each request that changed something, for a test to deliver again.
	writes []write
}

type write struct {
	route string
	body  []byte
}

func (n *network) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n.mu.Lock()
	now, changed, streams := n.condition, n.changed, n.streams
	n.mu.Unlock()
	switch {
	case now == offline && strings.HasPrefix(r.URL.Path, "/api/"):
		w.WriteHeader(http.StatusBadGateway)
	case strings.HasSuffix(r.URL.Path, "/events"):
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		defer context.AfterFunc(streams, cancel)()
		n.proxy.ServeHTTP(w, r.WithContext(ctx))
	case now == noChoices && strings.HasSuffix(r.URL.Path, "/choices"):
		<-changed
		n.proxy.ServeHTTP(w, r)
	case r.Method == http.MethodGet:
		n.proxy.ServeHTTP(w, r)
	default:
		n.deliver(w, r, now, changed)
	}
}

// deliver passes a write on, even if its page has gone by then.
func (n *network) deliver(w http.ResponseWriter, r *http.Request, now condition, changed chan struct{}) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	if now == slow {
		<-changed
	}
	r = r.WithContext(context.WithoutCancel(r.Context()))
	r.Body = io.NopCloser(bytes.NewReader(body))
	if now == lossy {
		n.proxy.ServeHTTP(httptest.NewRecorder(), r)
		w.WriteHeader(http.StatusBadGateway)
	} else {
		n.proxy.ServeHTTP(w, r)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.writes = append(n.writes, write{r.Method + " " + r.URL.RequestURI(), body})
}

func (n *network) set(now condition) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.condition = now
	close(n.changed)
	n.changed = make(chan struct{})
	if now == offline {
		n.cut()
		n.streams, n.cut = context.WithCancel(context.Background())
	}
}

func (n *network) delivered() []write {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.writes
}

// device is a page behind a network of its own.
type device struct {
	page
	network *network
}

func openDevice(t *testing.T, g *st.Game, seat string) device {
	t.Helper()
	target, err := url.Parse(g.URL)
	st.Must(t, err)
	n := &network{proxy: httputil.NewSingleHostReverseProxy(target), changed: make(chan struct{})}
	n.proxy.ErrorLog = log.New(io.Discard, "", 0)
	n.streams, n.cut = context.WithCancel(context.Background())
	front := httptest.NewServer(n)
	t.Cleanup(func() {
		n.set(offline)
		front.Close()
	})
	p := visit(t, front.URL+"/games/"+g.ID+"#"+g.Tokens[seat])
	p.offline.Store(true)
	return device{p, n}
}

// goes changes the network's condition. As a browser would, it tells the page when the network is back.
func (d device) goes(now condition) {
	d.t.Helper()
	d.network.set(now)
	if now != offline {
		await[bool](d.page, "the event", `dispatchEvent(new Event('online'))`)
	}
}

func (p page) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
	await[bool](p, "the page", `!!document.querySelector('.tabs')`)
}

// texts waits until the elements that a selector finds have just these texts, in any sequence.
func (p page) texts(selector string, want ...string) {
	p.t.Helper()
	ask[bool](p, "texts", selector, append([]string{}, want...))
}

// shows waits until the page has nothing waiting, and lists just these statements as on file.
func (p page) shows(want ...string) {
	p.t.Helper()
	p.texts(".statements li:not(.filed), .saving.busy")
	p.texts(".statements .filed code", want...)
}
