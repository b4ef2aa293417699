"""Where the oracles' values are stored."""

import json
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def folder(crate: str) -> Path:
    return ROOT / "crates" / crate / "tests" / "oracle"


def store(crate: str, name: str, values: object) -> None:
    text = json.dumps(values, default=lambda array: array.tolist(), separators=(",", ":"))
    short = json.loads(text, parse_float=lambda number: float(f"{float(number):.12g}"))
    (folder(crate) / f"{name}.json").write_text(json.dumps(short, separators=(",", ":")) + "\n")
