"""/campaign."""

from discord import Interaction, Role, User, app_commands

from bot.service import campaigns, house_rules, suggestions
from cogs.answering import answer
from cogs.area import Area, caller_of, completing


class Campaigns(Area):
    campaign = app_commands.Group(name="campaign", description="Campaigns, their GMs, settings and house rules.")

    @campaign.command()
    @completing(game=suggestions.game_keys)
    async def create(self, interaction: Interaction, name: str, game: str | None = None) -> None:
        """Start a new campaign, played in this channel (GM).

        Args:
            name: What to call it
            game: Its game (default: that of this channel's campaign)
        """
        await answer(interaction, campaigns.create(self.rules, caller_of(interaction), name, game), public=True)

    @campaign.command()
    @completing(name=campaigns.suggest)
    async def use(self, interaction: Interaction, name: str) -> None:
        """Play another of this server's campaigns in this channel and its threads (GM).

        Args:
            name: Which one
        """
        await answer(interaction, campaigns.use(self.rules, caller_of(interaction), name), public=True)

    @campaign.command()
    async def show(self, interaction: Interaction) -> None:
        """Show this channel's campaign: its GMs, game, settings and house rules."""
        await answer(interaction, campaigns.show(self.rules, caller_of(interaction)))

    @campaign.command()
    @completing(game=suggestions.game_keys)
    async def settings(
        self,
        interaction: Interaction,
        game: str | None = None,
        open_numbers: bool | None = None,
        name: str | None = None,
    ) -> None:
        """Change the campaign's game or name, or who sees enemies' numbers (GM).

        Args:
            game: The game of new encounters and characters
            open_numbers: Whether players see enemies' health, stats and defences
            name: A new name
        """
        work = campaigns.settings(self.rules, caller_of(interaction), name, game, open_numbers)
        await answer(interaction, work)

    @campaign.command()
    async def gm(
        self, interaction: Interaction, user: User | None = None, role: Role | None = None, remove: bool = False
    ) -> None:
        """Name a person or a role as GM of this campaign, or remove one.

        Args:
            user: A person
            role: Everyone who has this role
            remove: Remove them instead
        """
        ids = (user.id if user else None, role.id if role else None)
        await answer(interaction, campaigns.appoint(self.rules, caller_of(interaction), *ids, remove=remove))

    @campaign.command()
    @completing(rule=house_rules.suggest_rules, value=house_rules.suggest_values, game=suggestions.game_keys)
    async def houserule(self, interaction: Interaction, rule: str, value: str, game: str | None = None) -> None:
        """Change a house rule, in running fights too (GM).

        Args:
            rule: Which one
            value: Its new value, or default
            game: Whose rule it is (default: the game played here)
        """
        await answer(
            interaction, house_rules.choose(self.rules, caller_of(interaction), rule, value, game), public=True
        )
