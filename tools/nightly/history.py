"""The SQLite file that holds every night."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path

from .records import CLEAN_VERDICTS, Check, Night, NightlyError, Past, Result, Tally

SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"tcnh")
SCHEMA = f"""
BEGIN;
CREATE TABLE nights (
  id INTEGER PRIMARY KEY,
  started TEXT NOT NULL, revision TEXT NOT NULL, is_dirty INTEGER NOT NULL, seed INTEGER NOT NULL,
  cpu TEXT NOT NULL, cores INTEGER NOT NULL, gpu TEXT, driver TEXT, llvm TEXT, targets TEXT NOT NULL
);
CREATE TABLE results (
  name TEXT NOT NULL, target TEXT NOT NULL, night INTEGER NOT NULL REFERENCES nights,
  arguments TEXT NOT NULL, verdict TEXT NOT NULL, report TEXT NOT NULL, is_flaky INTEGER NOT NULL,
  error REAL, seconds REAL,
  PRIMARY KEY (name, target, night)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
NIGHTS_RECALLED = 60


class History:
    def __init__(self, path: Path) -> None:
        try:
            self.database = sqlite3.connect(path)
            if not self.database.execute("SELECT 1 FROM sqlite_master").fetchone():
                self.database.executescript(SCHEMA)
            (application,) = self.database.execute("PRAGMA application_id").fetchone()
            (version,) = self.database.execute("PRAGMA user_version").fetchone()
        except sqlite3.Error as error:
            raise NightlyError(f"{path}: {error}") from error
        if application != APPLICATION_ID:
            raise NightlyError(f"{path}: this database is not a nightly history")
        if version != SCHEMA_VERSION:
            raise NightlyError(f"{path}: the history has version {version}, and this tilecheck reads {SCHEMA_VERSION}")

    @contextmanager
    def adding(self, night: Night, results: list[Result]) -> Iterator[None]:
        """Record a night in one transaction, which ends with the block. So it is there whole or not at all."""
        with self.database:
            row = self.database.execute(
                "INSERT INTO nights VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", astuple(night)
            )
            for result in results:
                identity = (*result.check.key, row.lastrowid, json.dumps(result.check.arguments))
                outcome = (result.verdict, json.dumps(result.report), result.is_flaky, result.error, result.seconds)
                self.database.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", identity + outcome)
            yield

    def has(self, night: Night) -> bool:
        return any(Night(*row[1:]) == night for row in self.database.execute("SELECT * FROM nights"))

    def past(self, name: str, target: str, most: int | None = NIGHTS_RECALLED) -> Past:
        query = """
          SELECT arguments, verdict, report, is_flaky, error, seconds, nights.*
          FROM results JOIN nights ON night = id WHERE name = ? AND target = ? ORDER BY night DESC LIMIT ?"""
        past: Past = []
        for row in self.database.execute(query, (name, target, most or -1)):
            arguments, verdict, report, is_flaky, error, seconds, _, *night = row
            check = Check(name, target, tuple(json.loads(arguments)))
            past.append((Night(*night), Result(check, verdict, json.loads(report), bool(is_flaky), error, seconds)))
        return past[::-1]

    def tallies(self) -> list[Tally]:
        """Return the latest nights, newest first."""
        query = """
          SELECT count(*), sum(verdict NOT IN (?, ?, ?)), nights.*
          FROM nights JOIN results ON night = id GROUP BY id ORDER BY id DESC LIMIT ?"""
        rows = self.database.execute(query, (*CLEAN_VERDICTS, NIGHTS_RECALLED))
        return [(Night(*night), checks, failures) for checks, failures, _, *night in rows]
