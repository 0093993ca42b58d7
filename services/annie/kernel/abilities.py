"""All that she can be asked to do: tools for a model, and intents that need none."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import structlog

from annie.core.fetching.download import Downloader
from annie.kernel.accounts.wiring import account_ability
from annie.kernel.agents.tools import agent_tools
from annie.kernel.awakening.wiring import awakening_ability
from annie.kernel.calendars.changes.declining import declining_intent
from annie.kernel.calendars.wiring import calendar_ability
from annie.kernel.identity.wiring import identity_ability
from annie.kernel.inbox.shelf import Shelf
from annie.kernel.inbox.wiring import inbox_ability
from annie.kernel.intents.approvals import approval_intents
from annie.kernel.intents.day import day_intents
from annie.kernel.intents.entities import entity_intents
from annie.kernel.intents.feeds import feed_intents
from annie.kernel.intents.forgetting import forgetting_intents
from annie.kernel.intents.habits import habit_intents
from annie.kernel.intents.jobs import job_intents
from annie.kernel.intents.listening import listening_intents
from annie.kernel.intents.lists import list_intents
from annie.kernel.intents.menu import menu_intents, unknown_command, with_promise_buttons
from annie.kernel.intents.people import people_intents, week_intent
from annie.kernel.intents.promises import promise_intents
from annie.kernel.intents.registry import Intent
from annie.kernel.intents.reminders import reminder_intents
from annie.kernel.intents.sharing import Sharing
from annie.kernel.intents.speakers import speaker_intents
from annie.kernel.mail.reading.last_resort import last_resort
from annie.kernel.mail.reading.wiring import reading_ability
from annie.kernel.mail.replies.wiring import reply_ability
from annie.kernel.mail.rules.wiring import rule_ability
from annie.kernel.mail.triage.wiring import triage_ability
from annie.kernel.mood.wiring import mood_ability
from annie.kernel.occasions.wiring import occasion_ability
from annie.kernel.parts import Ability, Parts
from annie.kernel.review.wiring import review_ability
from annie.kernel.sharing.post import SEND_MESSAGE, send_tool
from annie.kernel.skills.tools import skill_tools
from annie.kernel.supervision.error_router import unrouted
from annie.kernel.temper.wiring import temper_ability
from annie.kernel.thoughts.wiring import thought_ability
from annie.kernel.tools.browser.tools import browser_tools
from annie.kernel.tools.claude_code.tools import claude_code_tools
from annie.kernel.tools.jobs import job_tools
from annie.kernel.tools.memory import memory_tool
from annie.kernel.tools.notes import note_tools
from annie.kernel.tools.pictures.tools import picture_tools
from annie.kernel.tools.promises import promise_tools
from annie.kernel.tools.python import python_tool
from annie.kernel.tools.reminders import reminder_tool
from annie.kernel.tools.tool import Tool
from annie.kernel.tools.toolbox import Toolbox
from annie.kernel.tools.video.tool import video_tool
from annie.kernel.tools.web.fetch import fetch_tool
from annie.kernel.tools.web.search import search_tool
from annie.kernel.trust.wiring import trust_ability
from annie.kernel.upkeep.wiring import upkeep_ability

log = structlog.get_logger()


def abilities_of(parts: Parts) -> list[Ability]:
    """An earlier one's intents are tried first."""
    shelf = Shelf(parts.settings, parts.pool)
    return [
        identity_ability(parts),
        trust_ability(parts),
        review_ability(parts),
        awakening_ability(parts),
        mood_ability(parts),
        thought_ability(parts),
        temper_ability(parts),
        account_ability(parts),
        rule_ability(parts),
        reply_ability(parts),
        triage_ability(parts),
        reading_ability(parts),
        occasion_ability(parts),
        calendar_ability(parts),
        inbox_ability(parts, shelf),
        upkeep_ability(parts, shelf),
    ]


def toolbox_of(
    parts: Parts, extra_tools: Sequence[Tool[Any]], borrowed: Callable[[], Iterable[Tool[Any]]]
) -> Toolbox:
    tools = [
        memory_tool(parts.settings, parts.context),
        *note_tools(parts.context),
        search_tool(parts.settings.searxng_url, parts.clock),
        fetch_tool(Downloader(parts.settings.fetch_exceptions), parts.clock),
        *browser_tools(parts.browsers, parts.settings.owner),
        *promise_tools(parts.desk),
        *skill_tools(parts.skills),
        python_tool(parts.settings.timezone),
        *picture_tools(parts.pool),
        *claude_code_tools(parts.settings, parts.meter, parts.models.backends, parts.audit),
        *agent_tools(parts.settings, parts.clock, parts.models, parts.supervisor),
        video_tool(parts.settings, parts.clock, parts.pool, parts.models, parts.supervisor),
        reminder_tool(parts.book),
        send_tool(parts.post),
        *job_tools(parts.jobs),
        *extra_tools,
    ]
    for error_type in unrouted(tools):
        log.warning("error_type_has_no_chain", error_type=error_type)
    return Toolbox(tools, parts.settings.tool_tiers, borrowed)


def intents_of(parts: Parts, toolbox: Toolbox, extra: Iterable[Intent]) -> list[Intent]:
    sharing = Sharing(parts.settings, parts.pool, parts.context, parts.post, parts.approvals)
    return [
        *menu_intents(parts.settings, parts.context, parts.meter),
        *listening_intents(parts.levels, parts.settings.zone),
        *feed_intents(parts.settings, parts.context),
        *extra,
        *people_intents(parts.register),
        week_intent(parts.settings, parts.context),
        *(sharing.intents() if SEND_MESSAGE in toolbox.for_origin("owner") else []),
        *list_intents(parts.settings, parts.context),
        *forgetting_intents(parts.settings, parts.context, parts.pool),
        *approval_intents(parts.approvals, parts.pool),
        *habit_intents(parts.context, parts.pool),
        *with_promise_buttons(day_intents(parts.desk, parts.book, parts.moments, parts.runs)),
        *reminder_intents(parts.book, parts.pool),
        *with_promise_buttons(promise_intents(parts.desk, parts.pool)),
        *speaker_intents(parts.context, parts.pool),
        *entity_intents(parts.settings, parts.context),
        *job_intents(parts.jobs, toolbox.for_origin("owner")),
        declining_intent(parts),
        last_resort(parts),
        unknown_command(),
    ]
