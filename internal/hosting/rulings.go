package hosting

import (
	"slices"
	"strings"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/internal/view"
)

// standIns returns how each seat that no person is playing votes on an ending.
func (h *hosting) standIns() map[string]engine.StandIn {
	standIns := map[string]engine.StandIn{}
	for id, s := range h.Seats {
		if s.bot() {
			standIns[id] = engine.BotVotes
		} else if s.Holder != heldByPlayer && !h.sandbox() {
			standIns[id] = engine.NoVote
		}
	}
	return standIns
}

// announceEdits tells everyone what they may know of the GM's latest edits.
func (v *visit) announceEdits(latest referee.LatestEdits) error {
	events, err := runTask(v, referee.EditNews, latest)
	if err != nil {
		return err
	}
	news := func(seat string) string {
		var lines []string
		for _, e := range events[seat] {
			lines = append(lines, e.Announcement())
		}
		return strings.Join(lines, "\n")
	}
	if public := news(""); public != "" {
		v.announce(positionEvent, "From the GM: %s", text.Shorten(strings.ReplaceAll(public, "\n", " "), 1000))
	}
	if latest.Events == 0 || slices.ContainsFunc(events[engine.GM], changesPlay) {
		v.afterEdit()
	}
	if v.Status.Over {
		v.sendReport("the game is over")
		return nil
	}
	for _, id := range v.seatIDs() {
		if told := news(id); told != "" {
			v.signal(positionEvent, id)
			if id != engine.GM {
				v.tell(&v.Seats[id].person, topicOfNews(told, news("")), "from the GM", told+"\n"+v.clockLine())
			}
		}
	}
	if public := news(""); public != "" {
		v.notify(v.channel(), "from the GM", public+"\n"+v.clockLine())
	}
	return nil
}

// topicOfNews tells what one seat alone hears from what the game's channel shows too.
func topicOfNews(told, public string) topic {
	if told == public {
		return ofResults
	}
	return ofSecrets
}

// changesPlay reports whether an edit's event may make a player want other orders.
func changesPlay(e view.Event) bool { return e.Kind != engine.NoteEvent && e.Kind != engine.RollEvent }
