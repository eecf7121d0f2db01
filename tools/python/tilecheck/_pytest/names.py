"""Names for the files that belong to a test."""

import hashlib
import re

_LONGEST = 120


def file_name(test_name: str) -> str:
    """Different tests get different names, even if they differ only in characters that a file name cannot hold."""
    safe = re.sub(r"[^\w.\[\]=+-]", "_", test_name, flags=re.ASCII)[:_LONGEST]
    return safe if safe == test_name else f"{safe}-{hashlib.sha256(test_name.encode()).hexdigest()[:8]}"
