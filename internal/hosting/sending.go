package hosting

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/riverqueue/river"

	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
	"github.com/demiurge-judge/demiurge/internal/hosting/referee"
	"github.com/demiurge-judge/demiurge/internal/statement"
)

// MapWidth is that of a map in a notice, in pixels.
const MapWidth = 1600

const replyFooter = `Reply with your orders, or with "help". The reply address is your key to the seat: copy nobody in.`

func (v *visit) mailNotice(d delivery, to *person) error {
	h := v.host
	envelope := notice.Envelope{To: to.Contact.Email, Stop: h.URL + "/mail/" + d.Game + "/" + to.MailKey}
	if !d.Farewell {
		envelope.Tag = replyTag{d.Game, cmp.Or(d.Phase, v.Status.Phase), to.replySecret()}.String()
	}
	if d.Confirm {
		d.Notice = confirmation(envelope.Stop, h.TakesMail)
	} else if h.TakesMail && !d.Farewell {
		envelope.Footer = replyFooter
	}
	d.Body = statement.JudgesMark + "\n\n" + d.Body
	var err error
	d.Files, err = v.mapFor(d)
	if err != nil {
		return err
	}
	return h.Mailer.Send(v.ctx, envelope, d.Notice)
}

// postToDiscord posts to a user, or to the game's channel.
func (v *visit) postToDiscord(job *river.Job[delivery], id string) (err error) {
	d, discord := job.Args, v.host.Discord
	channel := id
	if d.Link != "" {
		channel, err = discord.PrivateChannel(v.ctx, id)
	}
	if err == nil {
		d.Files, err = v.mapFor(d)
	}
	if err != nil {
		return err
	}
	name := digest(fmt.Sprint(d.Game, job.ID, job.CreatedAt.UnixMilli()))
	return postInParts(v.ctx, job, func(posted int) (int, error) { return discord.Post(v.ctx, channel, name, d.Notice, posted) })
}

// mapFor draws a delivery's map as its recipient may see it, if it is to have one.
func (v *visit) mapFor(d delivery) ([]notice.File, error) {
	if !d.WithMap {
		return nil, nil
	}
	look := referee.Look{Phase: d.Phase, Format: "png", Width: MapWidth}
	if d.Link != "" {
		look.Seat, _ = v.holderOf(d.Link)
	}
	picture, err := runTask(v, referee.Map, look)
	if cause := v.interruption(err); cause != nil {
		return nil, cause
	}
	if err != nil { // such as for a phase that was undone; the words matter more
		v.host.Log.Warn("a notice goes without its map", "game", d.Game, "error", err)
		return nil, nil
	}
	return []notice.File{{Name: d.Phase + ".png", Type: "image/png", Data: picture}}, nil
}

// postInParts keeps count on the job of the parts that are posted, so that the next attempt repeats none.
func postInParts(ctx context.Context, job *river.Job[delivery], post func(posted int) (int, error)) error {
	var progress struct {
		Posted int `json:"posted"`
	}
	if err := json.Unmarshal(job.Metadata, &progress); err != nil {
		return err
	}
	posted, err := post(progress.Posted)
	if err == nil || posted == progress.Posted {
		return err
	}
	return errors.Join(err, river.MetadataSet(ctx, "posted", posted))
}
