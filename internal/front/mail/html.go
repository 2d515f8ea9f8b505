package mail

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// page writes an HTML mail as it would be typed: ">" before what is quoted, and "~~" around what is struck out.
type page struct {
	lines []string
	line  strings.Builder
	// lineIsQuoted is set once the line has any quoted text.
	lineIsQuoted bool
	// restIsQuoted is set at Outlook's header of the earlier mail, which nothing encloses.
	restIsQuoted bool
	// struckClasses are those that the mail's own style sheet strikes out.
	struckClasses []string
}

// look is how the elements around some text show it.
type look struct{ quoted, struck, preformatted, wingdings bool }

func textOfHTML(source string) (string, error) {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return "", err
	}
	var p page
	p.write(root, look{})
	p.endBlock()
	return strings.Join(p.lines, "\n"), nil
}

var (
	blocks = strings.Fields("address article blockquote center dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr li ol p pre section table tr ul")
	unseen = strings.Fields("script template title")

	strikes     = regexp.MustCompile(`(?i)text-decoration[a-z-]*\s*:[^;]*line-through`)
	hides       = regexp.MustCompile(`(?i)display\s*:\s*none|mso-list\s*:\s*ignore`) // the latter is a bullet of Outlook's
	keepsLines  = regexp.MustCompile(`(?i)white-space\s*:\s*pre`)
	noBorder    = regexp.MustCompile(`(?i)border(-style)?\s*:\s*none`)
	leftBorder  = regexp.MustCompile(`(?i)border-left\s*:[^;]*solid`)
	inWingdings = regexp.MustCompile(`(?i)font-family\s*:\W*wingdings`)
	classRule   = regexp.MustCompile(`([^{}]*)\{([^{}]*)\}`)
	className   = regexp.MustCompile(`\.([\w-]+)`)
	spaces      = regexp.MustCompile(`\s+`)
)

// wingdingsArrows are what Outlook makes of "-->" and "==>".
var wingdingsArrows = strings.NewReplacer("à", "->", "è", "->", "\uf0e0", "->", "\uf0e8", "->")

func (p *page) write(n *html.Node, l look) {
	switch {
	case n.Type == html.TextNode:
		p.writeText(n.Data, l)
	case n.Type == html.CommentNode || slices.Contains(unseen, n.Data) || hides.MatchString(attribute(n, "style")):
	case n.Data == "style":
		p.readStyles(n)
	case n.Data == "br":
		p.endLine()
	case slices.Contains(blocks, n.Data):
		p.endBlock()
		p.writeChildren(n, l)
		p.endBlock()
	case n.Data == "td" || n.Data == "th":
		p.line.WriteString(" ")
		p.writeChildren(n, l)
	default:
		p.writeChildren(n, l)
	}
}

func (p *page) writeChildren(n *html.Node, l look) {
	style := attribute(n, "style")
	classes := strings.Fields(attribute(n, "class"))
	if strings.HasSuffix(attribute(n, "id"), "divRplyFwdMsg") {
		p.restIsQuoted = true
	}
	// Gmail indents with a blockquote that has no border. Outlook quotes with one that has none but on the left.
	onlyIndents := noBorder.MatchString(style) && !leftBorder.MatchString(style) && attribute(n, "type") != "cite"
	if n.Data == "blockquote" && !onlyIndents || slices.Contains(classes, "yahoo_quoted") {
		l.quoted = true
	}
	hasStruckClass := slices.ContainsFunc(classes, func(class string) bool { return slices.Contains(p.struckClasses, class) })
	if n.Data == "s" || n.Data == "strike" || n.Data == "del" || strikes.MatchString(style) || hasStruckClass {
		l.struck = true
	}
	if n.Data == "pre" || keepsLines.MatchString(style) {
		l.preformatted = true
	}
	if inWingdings.MatchString(style) {
		l.wingdings = true
	}
	for child := range n.ChildNodes() {
		p.write(child, l)
	}
}

func (p *page) readStyles(sheet *html.Node) {
	const most = 100
	if sheet.FirstChild == nil {
		return
	}
	for _, rule := range classRule.FindAllStringSubmatch(sheet.FirstChild.Data, -1) {
		if !strikes.MatchString(rule[2]) {
			continue
		}
		for _, class := range className.FindAllStringSubmatch(rule[1], most-len(p.struckClasses)) {
			p.struckClasses = append(p.struckClasses, class[1])
		}
	}
}

func (p *page) writeText(words string, l look) {
	if l.wingdings {
		words = wingdingsArrows.Replace(words)
	}
	if !l.preformatted {
		words = spaces.ReplaceAllString(words, " ")
	}
	for i, piece := range strings.Split(words, "\n") {
		if i > 0 {
			p.endLine()
		}
		isBlank := strings.TrimSpace(piece) == ""
		switch {
		case isBlank:
		case l.quoted || p.restIsQuoted:
			p.lineIsQuoted = true
		case l.struck:
			piece = "~~" + strings.ReplaceAll(piece, "~", " ") + "~~"
		}
		p.line.WriteString(piece)
	}
}

// endBlock ends the line, if one has been begun.
func (p *page) endBlock() {
	if strings.Trim(p.line.String(), " ") != "" {
		p.endLine()
	}
}

func (p *page) endLine() {
	// One order can be struck out in several pieces.
	line := strings.ReplaceAll(strings.TrimSpace(p.line.String()), "~~~~", "")
	if p.lineIsQuoted {
		line = "> " + line
	}
	p.lines = append(p.lines, line)
	p.line.Reset()
	p.lineIsQuoted = false
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
