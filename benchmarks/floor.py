"""The floor of the load benchmark: a bare discord.py bot whose /roll answers with a fixed embed."""

import os

import discord
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

client = discord.Client(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)
ANSWER = discord.Embed(title="12", description="3d6 [2] [4] [1] + 5 = 12")


@tree.command()
async def roll(interaction: discord.Interaction, dice: str) -> None:
    await interaction.response.send_message(embed=ANSWER)


if __name__ == "__main__":
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["DISCORD_GATEWAY_URL"])
    client.run(os.environ["DISCORD_TOKEN"])
