"""Checking every line of the log against its checksum. Nothing can mend one that fails."""

from annie.context.log.ledger import Ledger
from annie.core.errors import AnnieError
from annie.core.wire.upkeep import Result

_ADVICE = (
    "{fault} Copy just the lines that differ, and nothing newer is lost. I cannot repair this "
    "myself. Until it is mended I make no backup and delete none, so the good ones stay."
)


async def check_log(ledger: Ledger) -> Result:
    try:
        return Result(counts={"records": await ledger.verify()})
    except AnnieError as fault:
        return Result(state="failed", counts={"damaged": 1}, advice=_ADVICE.format(fault=fault))
