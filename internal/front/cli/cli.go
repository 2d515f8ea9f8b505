// Package cli is the demiurge command.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/demiurge-judge/demiurge/internal/engine"
	"github.com/demiurge-judge/demiurge/internal/record"
	"github.com/demiurge-judge/demiurge/internal/record/gamefile"
	"github.com/demiurge-judge/demiurge/internal/text"
	"github.com/demiurge-judge/demiurge/internal/variant"
	"github.com/demiurge-judge/demiurge/internal/view"
)

// refusal marks an error in a command's input. Any other error is one of usage.
type refusal struct{ error }

// usageError is an error of usage that a command finds for itself.
type usageError struct{ error }

// Run runs a command line, and returns its exit status: 0 for done, 1 if the input was
// refused in whole or part, and 2 for wrong usage.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:   "demiurge",
		Short: "A Diplomacy judge for variants whose map, players and rules change during play",
		Example: `  demiurge new my.game --variant ` + variant.Default + `
  echo "A Par-Bur, A Mar S A Par-Bur, F Bre-MAO" | demiurge submit my.game --as France
  demiurge process my.game`,
		Version: version(), SilenceErrors: true, SilenceUsage: true,
	}
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Host games:", []*cobra.Command{serveCommand(), discordCommand(), daideCommand(), backupCommand()}},
		{"Run a game:", []*cobra.Command{newCommand(), submitCommand(), botCommand(), statusCommand(), processCommand(), undoCommand()}},
		{"Look at a game:", []*cobra.Command{showCommand(), reportCommand(), mapCommand(), boardCommand(), optionsCommand()}},
		{"Check and copy:", []*cobra.Command{verifyCommand(), exportCommand(), importCommand(), forkCommand(), replayCommand()}},
		{"Design:", []*cobra.Command{variantsCommand(), mapsCommand(), squareCommand(), ruleCommand(), simulateCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, c := range group.commands {
			c.GroupID = group.title
			root.AddCommand(c)
		}
	}
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	for _, line := range text.Lines(strings.TrimSpace(err.Error())) {
		_, _ = fmt.Fprintln(stderr, "demiurge:", line)
	}
	if _, refused := errors.AsType[refusal](err); refused {
		return 1
	}
	_, _ = fmt.Fprintf(stderr, "Usage: %s\nSee \"%s --help\".\n", cmd.UseLine(), cmd.CommandPath())
	return 2
}

// release is set by the script that builds the archives.
var release string

func version() string {
	if release != "" {
		return release
	} else if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// command is a cobra command with the flags that many share.
type command struct {
	*cobra.Command
	seat, phase string
	json        bool
}

func define(use, short, example string, args cobra.PositionalArgs, run func(c *command, args []string) error) *command {
	c := &command{}
	c.Command = &cobra.Command{
		Use: use, Short: short, Example: "  " + strings.ReplaceAll(example, "\n", "\n  "), Args: args,
		RunE: func(_ *cobra.Command, args []string) error {
			err := run(c, args)
			if _, usage := errors.AsType[usageError](err); err == nil || usage {
				return err
			}
			return refusal{err}
		},
	}
	return c
}

// complete offers values for a flag. They may come from the game named on the line.
func (c *command) complete(flag string, values func(args []string) []string) {
	cobra.CheckErr(c.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		return values(args), cobra.ShellCompDirectiveNoFileComp
	}))
}

func (c *command) completeFromGame(flag string, values func(*record.Game) []string) {
	c.complete(flag, func(args []string) []string {
		if len(args) > 0 {
			if g, err := gamefile.Open(args[0]); err == nil {
				return values(g)
			}
		}
		return nil
	})
}

func (c *command) withSeat(help string, required bool) *command {
	c.Flags().StringVar(&c.seat, "as", "", help)
	c.completeFromGame("as", func(g *record.Game) []string {
		if v, err := g.View("", ""); err == nil {
			return v.SeatIDs()
		}
		return nil
	})
	if required {
		cobra.CheckErr(c.MarkFlagRequired("as"))
	}
	return c
}

func (c *command) withViewer() *command {
	return c.withSeat("see what this `SEAT`, or the GM, may see; without it, what the public may", false)
}

func (c *command) withPhase() *command {
	c.Flags().StringVar(&c.phase, "phase", "", "an earlier `PHASE`, such as S1901M")
	c.completeFromGame("phase", (*record.Game).Phases)
	return c
}

func (c *command) withJSON() *command {
	c.Flags().BoolVar(&c.json, "json", false, "write JSON")
	return c
}

// wordFlag is a flag that takes one of a few words.
type wordFlag struct {
	value *string
	words []string
}

func (c wordFlag) String() string { return *c.value }
func (c wordFlag) Type() string   { return strings.Join(c.words, "|") }
func (c wordFlag) Set(word string) error {
	if *c.value = strings.ToLower(word); !slices.Contains(c.words, *c.value) {
		return fmt.Errorf("use %s", text.Or(c.words))
	}
	return nil
}

func (c *command) withChoice(value *string, flag, help string, words ...string) *command {
	c.Flags().Var(wordFlag{value, words}, flag, help)
	c.complete(flag, func([]string) []string { return words })
	return c
}

func (c *command) withEdition(value *string) *command {
	return c.withChoice(value, "rules", "the edition of the rulebook; by default, the variant's own", engine.Editions...)
}

func (c *command) view(path string) (*view.View, error) {
	g, err := gamefile.Open(path)
	if err != nil {
		return nil, err
	}
	return g.View(c.seat, c.phase)
}

// readBytes returns a file, or for "-" standard input, unless it has more than some bytes.
func (c *command) readBytes(path string, most int) ([]byte, error) {
	if path == "-" {
		return gamefile.Read(c.InOrStdin(), "the input", most)
	}
	return gamefile.ReadFile(path, most)
}

// read returns the text of a submission, a square, a map, a script or a position. Each has a
// tighter limit of its own, for which this leaves room even in UTF-16.
func (c *command) read(path string) (string, error) {
	data, err := c.readBytes(path, 4*record.MostMapText)
	return text.Decode(data), err
}

// write prints a result.
func (c *command) write(result string) error {
	_, err := io.WriteString(c.OutOrStdout(), result)
	return err
}

func (c *command) writeJSON(result any, indent string) error {
	out := json.NewEncoder(c.OutOrStdout())
	out.SetIndent("", indent)
	return out.Encode(result)
}

// tell prints a message, which is no part of the result.
func (c *command) tell(format string, args ...any) {
	_, _ = fmt.Fprintln(c.ErrOrStderr(), text.Clean(fmt.Sprintf(format, args...)))
}
