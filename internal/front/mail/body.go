package mail

import (
	"mime"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/jhillyerd/enmime/v2"

	"github.com/demiurge-judge/demiurge/internal/text"
)

// body gathers the text in a message's parts.
type body struct {
	written, attached []string
	// unread names the documents that are not plain text.
	unread []string
	// unreadable says why some of it cannot be read. Then none is, since the rest might not stand alone.
	unreadable string
}

var (
	// restOfBody is the name that Exchange gives to the text after a picture, which it makes an attachment.
	restOfBody = regexp.MustCompile(`^ATT\d+\.(txt|htm)$`)
	// documents could hold orders, unlike the logos and cards that come with a signature.
	documents = strings.Fields(".csv .doc .docx .eml .ods .odt .pages .pdf .rtf .xls .xlsx .zip")
)

func (b *body) add(part *enmime.Part) {
	switch kind := part.ContentType; {
	case kind == "multipart/encrypted" || strings.HasSuffix(kind, "pkcs7-mime"):
		b.unreadable = "it is encrypted"
	case kind == "multipart/alternative":
		b.addBestOf(part)
	case strings.HasPrefix(kind, "multipart/") && part.FirstChild != nil:
		for child := part.FirstChild; child != nil; child = child.NextSibling {
			b.add(child)
		}
	case (part.Disposition == "attachment" || part.FileName != "") && !restOfBody.MatchString(part.FileName):
		if isTextFile(part) {
			b.attached = append(b.attached, b.decode(part))
		} else if slices.Contains(documents, strings.ToLower(path.Ext(part.FileName))) {
			b.unread = append(b.unread, text.Clean(part.FileName))
		}
	case kind == "text/html":
		b.addHTML(b.decode(part))
	case kind == "text/plain" || kind == "" || strings.HasPrefix(kind, "multipart/"):
		b.written = append(b.written, unflow(b.decode(part), part.Header.Get("Content-Type")))
	}
}

// addBestOf takes a message's HTML where it has that too, since there no line is broken and what is struck out shows.
func (b *body) addBestOf(alternatives *enmime.Part) {
	var best body
	for child := alternatives.FirstChild; child != nil; child = child.NextSibling {
		var other body
		other.add(child)
		// The plainest comes first (RFC 2046, 5.1.4).
		if other.unreadable != "" || strings.TrimSpace(strings.Join(other.written, "")) != "" {
			best.written, best.unreadable = other.written, other.unreadable
		}
		best.attached = append(best.attached, other.attached...)
		b.unread = append(b.unread, other.unread...)
	}
	b.written = append(b.written, best.written...)
	b.attached = append(b.attached, best.attached...)
	if best.unreadable != "" {
		b.unreadable = best.unreadable
	}
}

func (b *body) addHTML(source string) {
	words, err := textOfHTML(source)
	if err != nil {
		b.unreadable = "its HTML is nested too deeply"
	}
	b.written = append(b.written, words)
}

func (b *body) decode(part *enmime.Part) string {
	if slices.ContainsFunc(part.Errors, func(e *enmime.Error) bool { return e.Severe || e.Name == enmime.ErrorMalformedBase64 }) {
		b.unreadable = "its encoding is damaged"
	}
	return text.Decode(part.Content)
}

func isTextFile(part *enmime.Part) bool {
	return part.ContentType == "text/plain" || slices.Contains([]string{".txt", ".square"}, strings.ToLower(path.Ext(part.FileName)))
}

// unflow joins the lines that a mail program has broken, if it says that it has (RFC 3676).
func unflow(words, contentType string) string {
	_, params, _ := mime.ParseMediaType(contentType)
	if !strings.EqualFold(params["format"], "flowed") {
		return words
	}
	var out strings.Builder
	openDepth := -1 // of the line before, if it runs on
	for line := range strings.Lines(words) {
		line = strings.TrimRight(line, "\r\n")
		content := strings.TrimLeft(line, ">")
		depth := len(line) - len(content)
		content = strings.TrimPrefix(content, " ")
		isSignatureMark := content == "-- "
		if depth != openDepth || isSignatureMark {
			out.WriteString("\n" + strings.Repeat("> ", depth))
		}
		openDepth = -1
		if strings.HasSuffix(content, " ") && !isSignatureMark {
			openDepth = depth
			if strings.EqualFold(params["delsp"], "yes") {
				content = strings.TrimSuffix(content, " ")
			}
		}
		out.WriteString(content)
	}
	return strings.TrimPrefix(out.String(), "\n")
}
