package cli

import (
	"cmp"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/demiurge-judge/demiurge/internal/front/discord"
	"github.com/demiurge-judge/demiurge/internal/hosting/notice"
	"github.com/demiurge-judge/demiurge/internal/text"
)

// discordBot returns the address of Discord's API, if another is to be used, and the bot's token.
func discordBot() (api, token string) {
	return os.Getenv("DEMIURGE_DISCORD_API"), strings.TrimSpace(os.Getenv("DEMIURGE_DISCORD_TOKEN"))
}

func discordCommand() *cobra.Command {
	var app string
	register := define("register", "Tell Discord of the server's commands, with the token in $DEMIURGE_DISCORD_TOKEN", "demiurge discord register",
		cobra.NoArgs, func(c *command, _ []string) error {
			api, token := discordBot()
			if token == "" {
				return errors.New("put the bot's token in DEMIURGE_DISCORD_TOKEN")
			}
			commands := discord.Commands()
			bot := notice.NewDiscord(api, token, projectURL, version())
			if err := bot.Register(c.Context(), cmp.Or(app, os.Getenv("DEMIURGE_DISCORD_APP")), commands); err != nil {
				return err
			}
			return c.write("Registered " + text.Count(len(commands), "command") + ".\n")
		})
	register.Flags().StringVar(&app, "discord-app", "", "the application's `ID`; by default, that of the bot")
	return parent("discord", "Set up the server's Discord application", register.Command)
}

// projectURL names the program to Discord, which asks for one in each request.
const projectURL = "https://github.com/demiurge-judge/demiurge"
