package text

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
)

// Decode reads UTF-8, UTF-16 or Windows-1252, with or without a byte order mark.
func Decode(data []byte) string {
	var from encoding.Encoding
	head := data[:min(len(data), 64)]
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || zeros(head, 1):
		from = utf16.UTF16(utf16.LittleEndian, utf16.UseBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}) || zeros(head, 0):
		from = utf16.UTF16(utf16.BigEndian, utf16.UseBOM)
	case !utf8.Valid(data):
		from = charmap.Windows1252
	}
	if from != nil {
		if decoded, err := from.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	return strings.TrimPrefix(string(data), "\uFEFF")
}

// zeros reports whether most bytes at every other offset are zero, as in UTF-16 Latin text.
func zeros(data []byte, offset int) bool {
	n := 0
	for i := offset; i < len(data); i += 2 {
		if data[i] == 0 {
			n++
		}
	}
	return n > len(data)/4
}

// MendJSON undoes what mail and word processors do to JSON: no-break spaces between its
// parts, curly quotes round its strings, and NULL in capitals. Inside plainly quoted strings nothing changes.
func MendJSON(source string) string {
	var inside, curly, escaped bool
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\r': // no string goes on past its line, so one fault does not spoil the rest
			inside, escaped = false, false
		case escaped:
			escaped = false
		case inside && r == '\\':
			escaped = true
		case r == '"' || (r == '“' || r == '”') && (curly || !inside):
			inside, curly, r = !inside, r != '"', '"'
		case !inside && r > unicode.MaxASCII && (unicode.IsSpace(r) || r == '\uFEFF'):
			return ' '
		case !inside:
			return unicode.ToLower(r)
		}
		return r
	}, source)
}
