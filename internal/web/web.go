// Package web holds the pages.
package web

import "net/http"

// Handler serves the pages.
func Handler() http.Handler { return http.NotFoundHandler() }
