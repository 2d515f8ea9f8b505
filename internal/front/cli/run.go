package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/demiurge-judge/demiurge/internal/record"
	"github.com/demiurge-judge/demiurge/internal/record/gamefile"
	"github.com/demiurge-judge/demiurge/internal/record/saved"
	"github.com/demiurge-judge/demiurge/internal/report"
	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/internal/variant"
)

func newCommand() *cobra.Command {
	var flags setupFlags
	setup := &flags.Setup
	var position string
	c := define("new GAME", "Make a game, and print its opening report", `demiurge new my.game --variant `+variant.Default+`
demiurge new far.game --variant `+variant.Example()+` --set seasons=2
demiurge new sea.game --map sailho.zip --set map-variant="Sail Ho! Crowded"
demiurge new study.game --variant `+variant.Default+` --rules 1971 --position position.json`,
		cobra.ExactArgs(1), func(c *command, args []string) (err error) {
			if err := flags.read(c); err != nil {
				return err
			}
			if setup.Position, err = c.readPosition(position); err != nil {
				return fmt.Errorf("%s: %w", position, err)
			}
			g, err := record.New(*setup, variant.Catalog)
			if err == nil {
				err = gamefile.Create(args[0], g)
			}
			if err != nil {
				return err
			}
			return c.writeNews(g, "text")
		})
	flags.register(c)
	c.Flags().StringVar(&position, "position", "", "start from the position in this JSON `FILE`")
	return c.Command
}

func (c *command) readPosition(path string) (*record.Snapshot, error) {
	if path == "" {
		return nil, nil
	}
	source, err := c.read(path)
	if err != nil {
		return nil, err
	}
	return saved.Position(source)
}

func (c *command) writeNews(g *record.Game, format string) error {
	news, err := g.News(c.seat, c.phase)
	if err != nil {
		return err
	}
	return c.write(report.News(news).Format(format))
}

func statusCommand() *cobra.Command {
	return define("status GAME", "Say who still owes what", "demiurge status my.game\ndemiurge status my.game --as GM",
		cobra.ExactArgs(1), func(c *command, args []string) error {
			v, err := c.view(args[0])
			if err != nil {
				return err
			}
			return c.write(report.Status(v).Format("text"))
		}).withViewer().Command
}

func processCommand() *cobra.Command {
	var preview bool
	var phase string
	format := "text"
	c := define("process GAME", "Close the phase, and print its report", `demiurge process my.game
demiurge process my.game --preview
demiurge process my.game --phase S1901M`,
		cobra.ExactArgs(1), func(c *command, args []string) error {
			var played *record.Game
			process := func(g *record.Game) error {
				if phase != "" && !strings.EqualFold(strings.TrimSpace(phase), g.Phase()) {
					return fmt.Errorf("%s is not the open phase: the game is at %s", text.Clean(phase), g.Phase())
				}
				played = g
				return g.Process()
			}
			var err error
			if !preview {
				err = gamefile.Update(args[0], process)
			} else if played, err = gamefile.Open(args[0]); err == nil {
				c.tell("This is a preview: the game is unchanged.")
				err = process(played)
			}
			if err != nil {
				return err
			}
			if v, err := played.View("", ""); err == nil && v.Paused {
				c.tell("The players' orders are locked. See them with \"show --as GM\", submit as GM, and process again.")
				return c.write(report.Status(v).Format(format))
			}
			return c.writeNews(played, format)
		}).withChoice(&format, "format", "the report's format", report.Formats...)
	c.Flags().BoolVar(&preview, "preview", false, "print the report, but leave the game as it is")
	c.Flags().StringVar(&phase, "phase", "", "do nothing unless this `PHASE` is the open one, so that a command run twice acts once")
	return c.Command
}

func undoCommand() *cobra.Command {
	var edits bool
	c := define("undo GAME", "Reopen the last phase processed, with its orders", `demiurge undo my.game
demiurge undo my.game --edits`,
		cobra.ExactArgs(1), func(c *command, args []string) error {
			var dropped []string
			var phase string
			if err := gamefile.Update(args[0], func(g *record.Game) (err error) {
				if edits {
					dropped = g.UndoEdits()
				} else {
					dropped, err = g.Undo()
				}
				phase = g.Phase()
				return err
			}); err != nil {
				return err
			}
			for _, edit := range dropped {
				c.tell("Taken back: %s", text.Abridge(edit))
			}
			return c.write(phase + " is open.\n")
		})
	c.Flags().BoolVar(&edits, "edits", false, "only take back the GM's edits to the open phase")
	return c.Command
}
