package hosting

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/demiurge-judge/demiurge/internal/text"
)

// Settings say how a game is hosted. In a request, one that is left out stays as it is.
type Settings struct {
	Name     *string `json:"name,omitempty" maxLength:"80" doc:"The game's title."`
	Deadline *string `json:"deadline,omitempty" maxLength:"40" example:"24h" doc:"The length of a phase, such as 90m, 24h or 3d. Empty for no deadlines."`
	Short    *string `json:"short,omitempty" maxLength:"40" doc:"The length of retreats, builds and the GM's own phase, if that differs."`
	At       *string `json:"at,omitempty" maxLength:"10" example:"18:00" doc:"The time of day at which deadlines fall."`
	Zone     *string `json:"zone,omitempty" maxLength:"60" example:"Europe/London" doc:"The time zone of that time; by default, UTC."`
	Grace    *string `json:"grace,omitempty" maxLength:"40" doc:"How long after a deadline to wait for a player who still owes something."`
	Reminder *string `json:"reminder,omitempty" maxLength:"40" doc:"How long before a deadline to send reminders; by default, a quarter of the phase."`
	Early    *bool   `json:"early,omitempty" doc:"Process as soon as all are ready; by default, true."`
	Misses   *int    `json:"misses,omitempty" minimum:"0" maximum:"99" doc:"How many missed deadlines in a row lose a seat; by default 3, and 0 for no limit."`
	Then     *string `json:"then,omitempty" enum:"standby,disorder,random,greedy,search,apprentice,journeyman,master" doc:"Who gets a lost seat: a standby (the default, and disorder until there is one), nobody, or a bot."`
	Idle     *int    `json:"idle,omitempty" minimum:"0" maximum:"99" doc:"After how many deadlines in a row with nothing from any person the game pauses; by default 5, and 0 for never."`
	Press    *string `json:"press,omitempty" enum:"signed,anonymous,either,none" doc:"By default, signed. With either, each sender chooses. Press to and from the GM is always allowed, and signed."`
	Channel  *string `json:"channel,omitempty" maxLength:"500" doc:"A webhook that gets the public reports. Only the GM sees it."`

	Listed      *bool   `json:"listed,omitempty" doc:"The game is in the lobby while it has a free seat, and any account may take that."`
	Anonymous   *bool   `json:"anonymous,omitempty" doc:"Nobody is told who plays, not even the GM, until the game is over. It cannot be changed."`
	Reliability *int    `json:"reliability,omitempty" minimum:"0" maximum:"100" doc:"The percentage of deadlines that someone must have kept, to join from the lobby."`
	Start       *string `json:"start,omitempty" maxLength:"40" example:"2030-01-31T18:00:00Z" doc:"When to start with bots in the seats that are still free. Empty to wait until it is full."`
}

func defaultSettings() Settings {
	return Settings{
		Name: new(""), Deadline: new(""), Short: new(""), At: new(""), Zone: new("UTC"), Grace: new(""), Reminder: new(""),
		Early: new(true), Misses: new(3), Then: new("standby"), Idle: new(usualIdle), Press: new("signed"), Channel: new(""),
	}
}

// Title returns what to call the game.
func (s Settings) Title() string { return cmp.Or(*s.Name, "Diplomacy") }

func isOn(setting *bool) bool { return setting != nil && *setting }

func (s Settings) reliability() int {
	if s.Reliability == nil {
		return 0
	}
	return *s.Reliability
}

// start returns the time that is set for the start, or zero.
func (s Settings) start() time.Time {
	if s.Start == nil {
		return time.Time{}
	}
	at, _ := time.Parse(time.RFC3339, *s.Start)
	return at.UTC()
}

// with returns the settings after some changes.
func (s Settings) with(changes Settings) (merged Settings, err error) {
	for _, layer := range []Settings{s, changes} {
		data, marshalErr := json.Marshal(layer)
		err = errors.Join(err, marshalErr, json.Unmarshal(data, &merged))
	}
	return merged, err
}

// applySettings merges changes into a game's settings, and checks the whole.
func (h *Host) applySettings(old, changes Settings, hasGM bool) (Settings, error) {
	s, err := old.with(changes)
	if err != nil {
		return s, err
	}
	*s.Name = text.Clean(*s.Name)
	*s.At = text.Clean(*s.At)
	*s.Zone = cmp.Or(text.Clean(*s.Zone), "UTC")
	*s.Channel = text.Clean(*s.Channel)
	for i, written := range []string{*s.Deadline, *s.Short, *s.Grace, *s.Reminder} {
		if _, err := readLength(written); err != nil {
			return s, refuse(Invalid, "%s: %v", []string{"deadline", "short", "grace", "reminder"}[i], err)
		}
	}
	if _, err := time.Parse("15:04", *s.At); err != nil && *s.At != "" {
		return s, refuse(Invalid, "at: write a time of day such as 18:00, not %q", *s.At)
	}
	if *s.Zone != *old.Zone && !isZone(*s.Zone) {
		return s, refuse(Invalid, "zone: there is no time zone %q; write one such as Europe/London", *s.Zone)
	}
	if err := h.Webhooks.Check(*s.Channel); err != nil && *s.Channel != "" {
		return s, refuse(Invalid, "channel: %v", err)
	}
	if s.Start != nil && *s.Start != "" && s.start().IsZero() {
		return s, refuse(Invalid, "start: write a time with its zone, such as 2030-01-31T18:00:00Z, not %q", *s.Start)
	}
	if at := s.start(); !at.IsZero() && !at.Equal(old.start()) && at.Before(h.Now().Truncate(time.Second)) {
		return s, refuse(Invalid, "start: %s has passed", *s.Start)
	}
	switch timed := length(*s.Deadline) > 0; {
	case !timed && (*s.At != "" || length(*s.Short) > 0):
		return s, refuse(Invalid, "a time of day, or a length for retreats, needs a deadline")
	case !timed && !hasGM && !*s.Early:
		return s, refuse(Invalid, "with no GM, no deadline and no early processing, the game could never move")
	}
	return s, nil
}

const day = 24 * time.Hour

var (
	units = strings.NewReplacer(" ", "", "days", "d", "day", "d", "hours", "h", "hour", "h", "minutes", "m", "minute", "m", "min", "m", "seconds", "s", "second", "s")
	days  = regexp.MustCompile(`^(\d{1,4})d(.*)$`)
)

// readLength reads a time such as "1d12h" or "90 minutes". Nothing, "0" and "none" are zero.
func readLength(written string) (d time.Duration, err error) {
	rest := units.Replace(strings.ToLower(text.Clean(written)))
	if m := days.FindStringSubmatch(rest); m != nil {
		n, _ := strconv.Atoi(m[1])
		d, rest = time.Duration(n)*day, m[2]
	}
	if rest != "" && rest != "none" {
		var more time.Duration
		more, err = time.ParseDuration(rest)
		d += more
	}
	if err != nil || d != 0 && (d < time.Second || d > 90*day) {
		return 0, errors.New("write a time from 1s to 90d, such as 90m, 24h or 3d, not " + strconv.Quote(written))
	}
	return d, nil
}

// length is [readLength] for a setting that has been checked.
func length(written string) time.Duration {
	d, _ := readLength(written)
	return d
}

// PhaseLengths returns how long moves last, and how long retreats and builds do. Zero is no limit.
func (s Settings) PhaseLengths() (moves, short time.Duration) {
	if s.Deadline != nil {
		moves = length(*s.Deadline)
	}
	if s.Short != nil {
		short = length(*s.Short)
	}
	return moves, cmp.Or(short, moves)
}

// formatLength writes a length as "1h30m", without the parts that are zero.
func formatLength(d time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.String())
}
