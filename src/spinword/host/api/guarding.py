"""Work that nobody waits for, whose failure must be logged and go no further."""

import logging
from collections.abc import Coroutine
from typing import Any

from spinword.errors import Unavailable
from spinword.game.refusal import Refusal
from spinword.host.api import metrics

log = logging.getLogger(__name__)


async def guarded(work: Coroutine[Any, Any, object]) -> None:
    try:
        await work
    except Refusal:
        pass  # the game moved on first, or the room has already said that it cannot save
    except Unavailable as error:
        log.warning("%s", error)
    except Exception:
        metrics.ERRORS.inc()
        log.exception("Unexpected error")
