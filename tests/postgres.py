"""Throwaway databases on the PostgreSQL server that TEST_POSTGRES_URL names. Its user must be able to create them."""

import asyncio
import os
from contextlib import contextmanager
from uuid import uuid4

import pytest
from sqlalchemy import NullPool, make_url
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store.urls import driver_url

SERVER = os.environ.get("TEST_POSTGRES_URL")
KINDS = ["sqlite", *([pytest.param("postgres", marks=pytest.mark.postgres)] if SERVER else [])]


@contextmanager
def empty_database():
    """The URL of a new database, which is dropped afterwards. Use it outside any event loop."""
    name = f"firststrike_test_{uuid4().hex}"
    _administer(f"CREATE DATABASE {name}")
    try:
        yield make_url(driver_url(SERVER)).set(database=name).render_as_string(hide_password=False)
    finally:
        _administer(f"DROP DATABASE {name} WITH (FORCE)")


def _administer(statement):
    async def execute():
        engine = create_async_engine(driver_url(SERVER), poolclass=NullPool, isolation_level="AUTOCOMMIT")
        async with engine.connect() as connection:
            await connection.exec_driver_sql(statement)

    # Unlike `asyncio.run`, this leaves the thread's current loop, which is pytest's, alone.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(execute())
