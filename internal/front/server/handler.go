package server

import (
	"cmp"
	"context"
	"crypto/subtle"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/klauspost/compress/gzhttp"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/demiurge-judge/demiurge/internal/front/pages"
	"github.com/demiurge-judge/demiurge/internal/hosting"
)

// caller is who has made a request.
type caller struct {
	token, address string
	// device is what the caller's program calls itself.
	device   string
	operator bool
}

type callerKey struct{}

func callerOf(ctx context.Context) caller {
	c, _ := ctx.Value(callerKey{}).(caller)
	return c
}

func (s *Server) identify(r *http.Request) (c caller) {
	// A header that cannot be read counts as an unknown token, not as none.
	c.token = strings.TrimSpace(r.Header.Get("Authorization"))
	if scheme, token, ok := strings.Cut(c.token, " "); ok && strings.EqualFold(scheme, "Bearer") {
		c.token = strings.TrimSpace(token)
	}
	c.operator = c.token != "" && subtle.ConstantTimeCompare([]byte(hosting.Hash(c.token)), []byte(s.operatorHash)) == 1
	c.address = addressOf(r, s.options.Proxy)
	c.device = r.UserAgent()
	return c
}

func (s *Server) handler() http.Handler {
	requests := prometheus.NewHistogramVec(prometheus.HistogramOpts{Name: "demiurge_request_seconds", Help: "Requests, by route and status."}, []string{"route", "status"})
	registry := prometheus.NewRegistry()
	registry.MustRegister(append(s.host.Collectors(), requests, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))...)
	metrics := promhttp.HandlerFor(registry, promhttp.HandlerOpts{DisableCompression: true})

	mux := http.NewServeMux()
	s.routes(mux)
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		// Counts of requests would tell players who has been busy.
		if err := onlyOperator(r.Context()); err != nil {
			writeProblem(w, err.GetStatus(), err.Error())
		} else {
			metrics.ServeHTTP(w, r)
		}
	})
	mux.HandleFunc("/api/", func(w http.ResponseWriter, _ *http.Request) {
		writeProblem(w, http.StatusNotFound, "there is no such route with this method; /openapi.json lists them")
	})
	mux.Handle("/", pages.Handler())

	crossSite := http.NewCrossOriginProtection()
	_ = crossSite.AddTrustedOrigin(s.options.URL) // Start has checked it
	compress, _ := gzhttp.NewWrapper(gzhttp.ExceptContentTypes([]string{"text/event-stream", "image/png"}), gzhttp.MinSize(2048), gzhttp.EnableZstd(false))
	compressed := compress(mux)
	return http.HandlerFunc(func(plain http.ResponseWriter, r *http.Request) {
		began, w, c := time.Now(), &recorder{ResponseWriter: plain}, s.identify(r)
		r = r.WithContext(context.WithValue(r.Context(), callerKey{}, c))
		_ = http.NewResponseController(w).SetWriteDeadline(began.Add(5 * time.Minute))
		setHeaders(w.Header())
		switch wait := s.limits.admit(c, r.URL.Path); {
		case wait > 0:
			w.Header().Set("Retry-After", seconds(wait))
			writeProblem(w, http.StatusTooManyRequests, "too many requests; slow down")
		case crossSite.Check(r) != nil:
			writeProblem(w, http.StatusForbidden, "a page on another site may not do this")
		default:
			r.Header.Set("Content-Type", "application/json") // what curl and others send by default is no guide
			compressed.ServeHTTP(w, r)
		}
		status, route, took := cmp.Or(w.status, http.StatusOK), cmp.Or(r.Pattern, "none"), time.Since(began)
		s.limits.answered(c, status)
		if !strings.HasSuffix(route, "/events") {
			requests.WithLabelValues(route, strconv.Itoa(status)).Observe(took.Seconds())
		}
		// The route is logged and not the path, in which someone may have put a token.
		if r.Method != http.MethodGet || status >= 400 {
			s.options.Log.Info("request", "route", route, "status", status, "ms", took.Milliseconds())
		}
	})
}

// setHeaders suits answers that are data. The pages replace what differs for them.
func setHeaders(h http.Header) {
	h.Set("Cache-Control", "no-store")
	h.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox")
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("X-Content-Type-Options", "nosniff")
}

func seconds(d time.Duration) string { return strconv.Itoa(int(d/time.Second) + 1) }

func writeProblem(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(huma.NewError(status, detail))
}

// recorder notes an answer's status.
type recorder struct {
	http.ResponseWriter
	status int
}

func (r *recorder) WriteHeader(status int) {
	r.status = status
	if status == http.StatusUnauthorized {
		r.Header().Set("WWW-Authenticate", "Bearer")
	}
	if status == http.StatusServiceUnavailable {
		r.Header().Set("Retry-After", "5")
		r.Header().Set("Connection", "close") // a caller that is turned away must not keep an open file
	}
	r.ResponseWriter.WriteHeader(status)
}

func (r *recorder) Flush()                      { _ = http.NewResponseController(r.ResponseWriter).Flush() }
func (r *recorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }
