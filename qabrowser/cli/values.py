"""The kinds of value that several commands take."""

import argparse
import datetime
from pathlib import Path


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number from 1 up")
    return int(text)


def iso_date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text}” is not a date like 2026-03-01") from None


def output_path(text: str) -> Path | None:
    """By custom, a dash is standard output."""
    return None if text == "-" else Path(text)
