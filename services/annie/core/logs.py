"""Diagnostic logs: JSON lines, rotated, with no content and no secrets.

An exception's message and a library's log line can both hold what someone said, or a URL with a
token in it. So neither is ever written: only the kind of error and where it was raised.
"""

import logging
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path

import structlog
from structlog.typing import EventDict, WrappedLogger

MAX_LOG_BYTES = 5_000_000
_KEPT_FILES = 3


def configure_logging(home: Path, process: str) -> None:
    handler = RotatingFileHandler(
        home / "logs" / f"{process}.log", maxBytes=MAX_LOG_BYTES, backupCount=_KEPT_FILES
    )
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[_withhold_library_text],
            processors=[
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                structlog.processors.add_log_level,
                structlog.processors.TimeStamper(fmt="iso"),
                _withhold_exception_text,
                structlog.processors.JSONRenderer(),
            ],
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("annie").setLevel(logging.INFO)
    structlog.configure(
        processors=[structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=lambda *_: logging.getLogger("annie"),
        wrapper_class=structlog.stdlib.BoundLogger,
    )


def _withhold_library_text(_logger: WrappedLogger, _method: str, event: EventDict) -> EventDict:
    record: logging.LogRecord = event["_record"]
    event.update(event="library_message", logger=record.name)
    event["where"] = f"{record.filename}:{record.lineno}"
    if record.exc_info:
        event["error"] = record.exc_info[1]
    return event


def _withhold_exception_text(_logger: WrappedLogger, _method: str, event: EventDict) -> EventDict:
    event.pop("exc_info", None)
    error = event.get("error")
    if isinstance(error, BaseException):
        event["error"] = type(error).__name__
        event["trace"] = [
            f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}"
            for frame in traceback.extract_tb(error.__traceback__)[-10:]
        ]
    return event
