// Package pages serves the pages. They are shells that hold nobody's data: their scripts
// fetch that from the API, with a token that the browser keeps.
package pages

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/demiurge-judge/demiurge/docs"
)

//go:embed static templates
var files embed.FS

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// page is what fills the one template.
type page struct {
	Title, Class string
	// A page has a Script that builds it, or a Body.
	Script string
	Body   template.HTML
}

var layout = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(files, "templates/page.html")) })

// Handler serves the pages, their files and the manual.
func Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", page{Title: "Games", Script: "home.js"})
	mux.Handle("GET /new", page{Title: "A new game", Script: "new.js"})
	mux.Handle("GET /lobby", page{Title: "The lobby", Script: "lobby/main.js"})
	mux.Handle("GET /ratings", page{Title: "Ratings", Script: "ratings.js"})
	mux.Handle("GET /players/{name}", page{Title: "A player", Script: "profile.js"})
	mux.Handle("GET /account", page{Title: "Your account", Script: "account/main.js"})
	mux.Handle("GET /operator", page{Title: "The operator’s page", Script: "operator.js"})
	mux.Handle("GET /square", page{Title: "The square editor", Script: "square/main.js"})
	mux.Handle("GET /games/{id}", page{Title: "A game", Script: "game/main.js", Class: "table"})
	mux.Handle("GET /mail/{id}/{key}", page{Title: "Mail", Script: "mail.js"})
	mux.HandleFunc("GET /manual/{page}", serveManual)
	mux.Handle("GET /manual/images/", serveFiles(docs.Files, "/manual/"))
	mux.Handle("GET /static/", serveFiles(files, "/"))
	mux.HandleFunc("/", notFound)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cache-Control", "no-cache")
		mux.ServeHTTP(w, r)
	})
}

func (p page) ServeHTTP(w http.ResponseWriter, _ *http.Request) { p.write(w, http.StatusOK) }

func (p page) write(w http.ResponseWriter, status int) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = layout().Execute(w, p) // the reader has gone
}

func notFound(w http.ResponseWriter, _ *http.Request) {
	page{Title: "Not found", Class: "prose", Body: `<h1>There is no such page</h1><p><a href="/">See your games</a></p>`}.write(w, http.StatusNotFound)
}

// types does not rely on the system's table, which on some machines calls a script plain text.
var types = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml", ".png": "image/png"}

func serveFiles(from fs.FS, prefix string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		data, err := fs.ReadFile(from, strings.TrimPrefix(r.URL.Path, prefix))
		if err != nil {
			notFound(w, r)
			return
		}
		w.Header().Set("Content-Type", types[path.Ext(r.URL.Path)])
		w.Header().Set("ETag", fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(data)))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
}
