// Package docs holds the manual, so that a server can show it.
package docs

import "embed"

// Files holds the manual's pages and their pictures.
//
//go:embed *.md images
var Files embed.FS
