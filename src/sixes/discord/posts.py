"""The story in a channel. A turn is one message, and only the latest has buttons."""

import asyncio
import io
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, NamedTuple

import discord

from sixes.discord import buttons, text
from sixes.discord.news import Call, Letter, News
from sixes.discord.rooms import Rooms

_STILL_IN_SIGHT = 300.0
_PATIENCE_WITH_AN_EDIT = 2.0
_GOLD = 0xF2B45A
_PORTRAIT = "portrait.webp"
_WANTS = "To show pictures here, I need the permissions Attach Files and Embed Links."
_CLOSED = "Something is here for your eyes alone, and I cannot send you a direct message."


class _Post(NamedTuple):
    id: int
    story: str
    mentioned: frozenset[int]
    turn: object
    embedded: bool
    portrait: bool
    at: float


@dataclass
class Told:
    """What the bot remembers of a channel. After a restart it begins a new message."""

    latest: _Post | None = None
    called: set[Call] = field(default_factory=set)
    spent: list[int] = field(default_factory=list)
    """Messages whose buttons are to go."""
    asked_for_leave: bool = False


def _mentions(users: frozenset[int]) -> str:
    return " ".join(f"<@{user}>" for user in sorted(users))


def _only(users: frozenset[int]) -> discord.AllowedMentions:
    named = [discord.Object(user) for user in users]
    return discord.AllowedMentions(everyone=False, roles=False, users=named or False)


def _is_final(error: discord.HTTPException) -> bool:
    """Whether the same request would be refused again."""
    return (
        error.status < HTTPStatus.INTERNAL_SERVER_ERROR
        and error.status != HTTPStatus.TOO_MANY_REQUESTS
    )


def _body(post: _Post, whose_move: str) -> dict[str, Any] | None:
    """None if it is too long for one message."""
    words = "\n".join(filter(None, [post.story, whose_move]))
    whole = "\n".join(filter(None, [words, _mentions(post.mentioned)]))
    if text.size(whole) > text.MESSAGE:
        return None
    if not post.embedded:
        return {"content": whole}
    embed = discord.Embed(description=words, color=_GOLD)
    if post.portrait:
        embed.set_thumbnail(url=f"attachment://{_PORTRAIT}")
    return {"content": _mentions(post.mentioned), "embed": embed}


async def add_to_the_latest(rooms: Rooms, told: Told, news: News) -> bool:
    """Whether the news went into the message that it follows on from."""
    latest, turn = told.latest, news.turn and news.turn.name
    if latest is None or news.messages[1:] or news.pictures or news.stands_alone:
        return False
    recent = asyncio.get_running_loop().time() - latest.at < _STILL_IN_SIGHT
    # An edit notifies nobody.
    all_told = {call.user for call in news.calls if call not in told.called} <= latest.mentioned
    grown = latest._replace(story=f"{latest.story}\n{news.messages[0]}")
    body = _body(grown, news.whose_move)
    if not (recent and all_told and body and turn == latest.turn and (turn or news.follows_on)):
        return False
    message = rooms.room(news.channel).get_partial_message(latest.id)
    try:
        async with asyncio.timeout(_PATIENCE_WITH_AN_EDIT):
            await message.edit(**body, view=buttons.drawn(news.buttons))
    except (discord.HTTPException, TimeoutError):
        told.spent.append(latest.id)
        told.latest = None
        return False
    told.latest = grown
    return True


async def post_the_last(rooms: Rooms, told: Told, news: News, story: str) -> None:
    """The last message of some news has the buttons, the pictures and the mentions."""
    room, may_show = rooms.room(news.channel), rooms.may_show_pictures(news.channel)
    wanted = frozenset(call.user for call in news.calls if call not in told.called)
    portrait = news.turn and news.turn.portrait
    pictures = {f"picture{at}.webp": body for at, body in enumerate(news.pictures)}
    pictures |= {_PORTRAIT: portrait} if portrait else {}
    post = _Post(
        0,
        story,
        wanted,
        news.turn and news.turn.name,
        embedded=may_show and news.turn is not None,
        portrait=bool(portrait),
        at=asyncio.get_running_loop().time(),
    )
    if (body := _body(post, news.whose_move)) is None:
        await room.send(story, suppress_embeds=True)
        await post_the_last(rooms, told, news, "")
        return
    files = [discord.File(io.BytesIO(data), name) for name, data in pictures.items() if may_show]
    try:
        message = await room.send(
            **body,
            files=files,
            view=buttons.drawn(news.buttons),
            allowed_mentions=_only(wanted),
            suppress_embeds=not post.embedded,
        )
    except discord.HTTPException as error:
        if not (files and _is_final(error)):
            raise
        # Discord can refuse uploads whatever the permissions say, and the story must go on.
        bare = news._replace(pictures=[], turn=news.turn and news.turn._replace(portrait=None))
        await post_the_last(rooms, told, bare, story)
        return
    if told.latest:
        told.spent.append(told.latest.id)
    told.latest = post._replace(id=message.id)
    if news.pictures and not (may_show or told.asked_for_leave):
        told.asked_for_leave = True
        with suppress(discord.HTTPException):
            await room.send(_WANTS)


async def deliver(rooms: Rooms, news: News, letter: Letter) -> None:
    user = letter.call.user
    try:
        direct = await rooms.direct(user)
        for message in letter.messages:
            last = message is letter.messages[-1]
            view = buttons.drawn(letter.buttons if last else [])
            await direct.send(message, view=view, suppress_embeds=True)
    except discord.HTTPException as error:
        if not _is_final(error):
            raise
        view, users = buttons.drawn([buttons.in_private(news.channel.game)]), frozenset([user])
        await rooms.room(news.channel).send(
            f"{_mentions(users)} {_CLOSED}", view=view, allowed_mentions=_only(users)
        )
