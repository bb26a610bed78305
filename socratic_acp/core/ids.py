"""Names for questions, evidence and actions, unique across processes."""

import os


def new_id() -> str:
    return os.urandom(8).hex()
