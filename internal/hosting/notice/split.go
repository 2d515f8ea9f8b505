package notice

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

const (
	// longestPost is Discord's limit on a message. Counting in UTF-16 errs on the safe side.
	longestPost = 2000
	// mostPosts keeps one notice from flooding a channel.
	mostPosts = 25
)

// split makes a notice into posts. Each is a code block, where nothing is markup, and the last links to the game.
func split(n Notice) []string {
	const frame = len("```\n" + "(25/25)\n" + "\n```")
	link := "\n<" + n.Page + ">"
	whole := strings.ReplaceAll(n.Subject+"\n\n"+strings.TrimSpace(n.Body), "`", "'")
	pieces := piecesOf(whole, max(longestPost/2, longestPost-frame-Width(link)))
	if len(pieces) > mostPosts {
		// The end is kept, since it has the deadline.
		end := pieces[len(pieces)-2:]
		pieces = append(pieces[:mostPosts-3:mostPosts-3], "(What is left out here is on the game's page.)", end[0], end[1])
	}
	posts := make([]string, len(pieces))
	for i, piece := range pieces {
		if len(pieces) > 1 {
			piece = fmt.Sprintf("(%d/%d)\n%s", i+1, len(pieces), piece)
		}
		posts[i] = "```\n" + piece + "\n```"
	}
	posts[len(posts)-1] += link
	return posts
}

// PlainMessage makes one message of some words, in which nothing is markup. If they are too many, all of them come as a file too.
func PlainMessage(words string) DiscordMessage {
	const more = "\nThe whole is in the file."
	words = strings.TrimSpace(words)
	pieces := piecesOf(strings.ReplaceAll(words, "`", "'"), longestPost-len("```\n\n```"+more))
	m := DiscordMessage{Content: "```\n" + pieces[0] + "\n```"}
	if len(pieces) > 1 {
		m.Content += more
		m.Files = []File{{Name: "answer.txt", Type: "text/plain; charset=utf-8", Data: []byte(words + "\n")}}
	}
	return m
}

// piecesOf cuts text into pieces of at most some width: between lines, unless one line is wider.
func piecesOf(text string, room int) []string {
	var pieces []string
	for {
		end := fitting(text, room)
		if end == len(text) {
			return append(pieces, text)
		}
		if line := strings.LastIndexByte(text[:end+1], '\n'); line > 0 {
			end = line
		}
		pieces = append(pieces, text[:end])
		text = strings.TrimPrefix(text[end:], "\n")
	}
}

// fitting returns how many bytes of some text fit in a width.
func fitting(text string, room int) int {
	for i, r := range text {
		room -= utf16.RuneLen(r)
		if room < 0 {
			return i
		}
	}
	return len(text)
}

// Width is the length of some text, as Discord may count it.
func Width(text string) int { return len(utf16.Encode([]rune(text))) }
