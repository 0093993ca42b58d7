"""Git and file requests that go straight to Claude Code, with no other model in between."""

import re
from collections.abc import Collection

from annie.core.audit import Auditor
from annie.core.creatures import Creature
from annie.core.settings import Settings
from annie.kernel.intents.reading import without_address
from annie.kernel.models.routing import CLAUDE_CODE, CLAUDE_PREFIX, CODE_WORK, goes_to_claude_code
from annie.kernel.queue.job import Job
from annie.kernel.tools.claude_code.folders import Folders

READ, EDIT, PUSH = "claude_code_read", "claude_code_edit", "git_push"

CUES = (
    rf"{CODE_WORK.pattern}|\b(?:readme|changelog|uncommitted|(?:last|latest|recent) (?:\w+ )?"
    r"commits?|commit (?:it|all|everything)|push (?:the|my) (?:branch|commits?|changes)"
    r"|\w+\.(?:py|[jt]sx?|md|txt|json|toml|ya?ml|html|css|sh|rs|go|csv))\b"
)
_OF_FILES = re.compile(r"\b(?:folder|files?|project|branch|commit|push|code)\b")
_OPENS = r"(?:^|[,;:.] |\b(?:and|then) )(?:(?:can|could|would|will) you )?(?:please )?(?:git )?"
_AS_A_VERB = r"\b(?! (?:\S+ )?(?:is|are|was|were|has|have)\b)"
_EDITS = re.compile(
    rf"{_OPENS}(?:commit|stage|edit|fix|rename|move|delete|remove|create|add|write|update|change"
    rf"|refactor|replace|tidy|clean|make|implement|switch|checkout|bump|correct){_AS_A_VERB}"
)
_PUSHES = re.compile(rf"{_OPENS}push{_AS_A_VERB}")
_READS = re.compile(
    r"^(?:git (?:status|log|diff|show|branch)|what|which|where|when|who|why|how|is|are|does|any)\b"
    rf"|{_OPENS}(?:show|list|read|open|summari[sz]e|explain|describe|review|check|find|search"
    r"|look|count|compare|tell me)\b"
)
# These are for memory, for other tools or for general knowledge.
_NOT_CODE = re.compile(
    r"\b(?:did (?:\w+ ){1,2}(?:say|tell|ask|mention|decide|agree|want)|said|told|mentioned"
    r"|promised?|remind|remember|(?:a|my|the) note|how (?:do|can|should) (?:i|we|you)"
    r"|what(?: is|'s) (?:an?|git\W*$))\b|https?://"
)
_STATES = re.compile(r"(?:i|we|he|she|they|my|our|the|always|never|don't|do not|from now on)\b")
_QUOTED = re.compile(r"\"[^\"]*\"|“[^“”]*”")


def tools_ordered(message: str, names_a_folder: bool) -> list[str]:
    """The tools that carry out a message; none unless it orders git or file work."""
    bare = without_address(CLAUDE_PREFIX.sub("", message)).lower().replace("’", "'")
    plain = _QUOTED.sub("it", bare.partition("\n")[0])
    is_of_code = re.search(CUES, plain) or (names_a_folder and _OF_FILES.search(plain))
    if not is_of_code or _NOT_CODE.search(plain) or _STATES.match(plain):
        return []
    changes = [tool for tool, verbs in ((EDIT, _EDITS), (PUSH, _PUSHES)) if verbs.search(plain)]
    return changes or [READ] * bool(_READS.search(plain))


class Orders:
    def __init__(self, settings: Settings, backends: Collection[str], audit: Auditor) -> None:
        self._settings = settings
        self._backends = backends
        self._folders = Folders(settings)
        self._audit = audit

    def is_one(self, message: str) -> bool:
        return bool(tools_ordered(message, bool(self._folders.named_in(message))))

    async def arguments(self, tool: str, job: Job) -> dict[str, str] | None:
        """For `tool`, if the message orders it."""
        if not goes_to_claude_code(job.message, self._backends, self._settings):
            return None
        folder = self._folders.named_in(job.message)
        if tool not in tools_ordered(job.message, bool(folder)):
            return None
        self._audit.emit(
            Creature.GOLEM,
            "backend_classified",
            "routed",
            "The rule {rule} sends it straight to {tool}.",
            task_id=job.task_id,
            alternatives=list(self._backends),
            rule="git_or_file_work",
            tier="deep",
            preferred=CLAUDE_CODE,
            backend=CLAUDE_CODE,
            tool=tool,
        )
        task = {} if tool == PUSH else {"task": CLAUDE_PREFIX.sub("", job.message)}
        return {"folder": folder} | task
