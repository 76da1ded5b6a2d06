"""Inside the R worker: hands messages to bridge.R. This script needs only rpy2."""

import functools
from pathlib import Path
from typing import Any


@functools.cache
def _handler() -> Any:
    from rpy2 import rinterface

    files = (Path(__file__).with_name(name) for name in ("inspect.R", "bridge.R"))
    code = "\n".join(file.read_text(encoding="utf-8") for file in files)
    # Under base alone, so that nothing a user defines can replace a function that the bridge calls.
    return rinterface.evalr(f"local({{\n{code}\n}}, new.env(parent = baseenv()))")


def exchange(message: bytes) -> bytes:
    from rpy2 import rinterface

    reply = _handler()(rinterface.ByteSexpVector.from_memoryview(memoryview(message)))
    return bytes(reply.memoryview())
