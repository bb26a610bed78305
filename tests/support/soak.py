"""Seeded tests run briefly by default. `make soak` runs them at length."""

import os


def rounds(quick, long):
    return long if os.environ.get("SOAK") else quick
