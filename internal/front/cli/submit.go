package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/front/mail"
	"github.com/demiurge-judge/demiurge/internal/record"
	"github.com/demiurge-judge/demiurge/internal/record/gamefile"
	"github.com/demiurge-judge/demiurge/internal/statement"
	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/internal/view/choice"
)

func submitCommand() *cobra.Command {
	var replace bool
	c := define("submit GAME --as SEAT [FILE]", "Put a seat's orders and other statements on file", `demiurge submit my.game --as France orders.txt
demiurge submit my.game --as France reply.eml
echo "A Par-Bur; retreat A Mar: Gas, disband" | demiurge submit my.game --as France
echo "terrain Swi land" | demiurge submit my.game --as GM`,
		cobra.RangeArgs(1, 2), func(c *command, args []string) error {
			file, err := c.readSubmission(append(args, "-")[1], replace)
			if err != nil {
				return err
			}
			var receipt *choice.FiledReceipt
			if err := gamefile.Update(args[0], func(g *record.Game) error {
				read, err := file(g)
				if err != nil {
					return err
				}
				receipt, err = c.withFiled(g, read)
				return err
			}); err != nil {
				return err
			}
			if c.json {
				err = c.writeJSON(receipt, "  ")
			} else {
				err = c.writeReceipt(&receipt.Receipt)
			}
			if err == nil && len(receipt.Errors) > 0 {
				err = fmt.Errorf("%s refused, %d accepted", text.Count(len(receipt.Errors), "statement"), len(receipt.Accepted))
			}
			return err
		}).withSeat("the `SEAT` that is speaking, or GM", true).withJSON()
	c.Flags().BoolVar(&replace, "replace", false, "withdraw whatever the seat has on file and does not repeat")
	return c.Command
}

// filing puts what has been read on a game's file.
type filing func(*record.Game) (*statement.Receipt, error)

func (c *command) readSubmission(path string, replace bool) (filing, error) {
	if strings.EqualFold(filepath.Ext(path), ".eml") {
		return c.readMail(path, replace)
	}
	statements, err := c.read(path)
	if err != nil {
		return nil, err
	}
	if strings.EqualFold(strings.TrimSpace(c.seat), engine.GM) {
		statements = c.encloseScripts(statements)
	}
	return func(g *record.Game) (*statement.Receipt, error) {
		if replace {
			return g.Revise(c.seat, statements)
		}
		return g.Submit(c.seat, statements)
	}, nil
}

func (c *command) readMail(path string, replace bool) (filing, error) {
	message, err := c.readBytes(path, mail.MostBytes)
	if err != nil {
		return nil, err
	}
	m := mail.Parse(message)
	if m.Automatic {
		return nil, errors.New(path + " is a bounce or an automatic reply, so nothing is filed")
	}
	if m.Unreadable != "" {
		return nil, errors.New(path + " is not read, since " + m.Unreadable)
	}
	m.Letter.Whole = replace
	return func(g *record.Game) (*statement.Receipt, error) {
		receipt, _, err := g.ReadLetter(c.seat, m.Letter)
		return receipt, err
	}, nil
}

func (c *command) withFiled(g *record.Game, receipt *statement.Receipt) (*choice.FiledReceipt, error) {
	v, err := g.View(c.seat, "")
	if err != nil {
		return nil, err
	}
	return choice.WithFiled(receipt, v), nil
}

func (c *command) writeReceipt(r *statement.Receipt) error {
	err := c.write(r.Lists())
	for _, warning := range r.Warnings {
		c.tell("%s", warning.Describe("Warning"))
	}
	for _, refusal := range r.Errors {
		c.tell("%s", refusal.Describe("Refused"))
	}
	return err
}
