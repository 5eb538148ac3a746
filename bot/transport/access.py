"""What the bot may do in a server and a channel, and what to change where that is too little."""

import discord
from discord import Interaction

from bot.service.reply import Message

USES = {
    "view_channel": ("View Channel", "the tracker and announcements"),
    "send_messages": ("Send Messages", "the tracker and announcements"),
    "send_messages_in_threads": ("Send Messages in Threads", "the tracker and announcements in threads"),
    "embed_links": ("Embed Links", "the tracker and announcements"),
    "attach_files": ("Attach Files", "pictures and exports"),
    "read_message_history": ("Read Message History", "pinning the tracker"),
    "pin_messages": ("Pin Messages", "pinning the tracker"),
}
"""Each permission that the bot asks for: its name in Discord's settings, and what needs it."""

PERMISSIONS = discord.Permissions(**dict.fromkeys(USES, True))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


def lacking(permissions: discord.Permissions) -> list[str]:
    """The keys of `USES` that are not granted."""
    if permissions.administrator or permissions >= PERMISSIONS:
        return []
    return [name for name in USES if not getattr(permissions, name)]


def is_member(interaction: Interaction) -> bool:
    """Whether the bot's user is in the server. "Add App" can install the commands without it."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def server_of(interaction: Interaction) -> int | None:
    """The server, if it has installed the app. One person's own install makes none, whoever presses its buttons."""
    installed = interaction.is_guild_integration() or (not interaction.is_user_integration() and is_member(interaction))
    return interaction.guild_id if installed else None


def in_private_thread(interaction: Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


def is_shut_out(interaction: Interaction) -> bool:
    """Whether this is a private thread that the bot has not been added to. Discord lists only those that it has."""
    return in_private_thread(interaction) and interaction.client.get_channel(interaction.channel_id or 0) is None


def lacking_here(interaction: Interaction) -> list[str]:
    """A thread has its own permission for sending, and ignores the channel's."""
    idle = "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    return [name for name in lacking(interaction.app_permissions) if name != idle]


def may_post(interaction: Interaction, message: Message) -> bool:
    """Whether this could go to the channel as an ordinary message. Replies to an interaction need no permission."""
    spare = {"pin_messages", "read_message_history", *(() if message.files else ("attach_files",))}
    return is_member(interaction) and not is_shut_out(interaction) and spare.issuperset(lacking_here(interaction))


def no_member_advice(interaction: Interaction) -> str:
    return (
        "This server has my commands but not my bot user, so I cannot keep a tracker. Someone with Manage Server can "
        f"add it with <{invite_link(interaction.application_id)}>."
    )


def private_thread_advice(interaction: Interaction) -> str:
    me = interaction.client.user
    return f"This thread is private and I am not in it. Mention @{me.name if me else 'me'} here once, which adds me."


def channel_report(interaction: Interaction) -> list[str]:
    """What to change so that everything works in this channel, as markdown."""
    if interaction.guild_id is None:
        return ["This is a direct message. Dice, odds, macros and rules work here; fights and campaigns need a server."]
    if server_of(interaction) is None:
        link = invite_link(interaction.application_id)
        return [f"I am on your account, not in this server. For fights, someone with Manage Server opens <{link}>."]
    if not is_member(interaction):
        return [no_member_advice(interaction)]
    lines = [private_thread_advice(interaction)] if is_shut_out(interaction) else []
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.locked:
        lines.append("This thread is locked, so I cannot post in it. Unlock it.")
    if missing := lacking_here(interaction):
        lines += ["I lack **{}**, for {}.".format(*USES[name]) for name in missing]
        lines.append("Allow that for my role in **Edit Channel › Permissions**, or in **Server Settings › Roles**.")
    return lines
