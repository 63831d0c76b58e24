"""What every store promises: nothing confirmed is lost, and nothing unreadable is overwritten."""

import os
import random
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from kouyi.errors import KouyiError
from kouyi.stores.corrections import Corrections
from kouyi.stores.glossary import Glossary, Term
from kouyi.stores.history import History, Session

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")

# Writes to all three stores, and prints each name once it is confirmed.
WRITER = """
import itertools, sys
from kouyi.errors import KouyiError
from kouyi.stores.corrections import Corrections
from kouyi.stores.glossary import Glossary, Term
from kouyi.stores.history import History, Session
prefix, count, padding = sys.argv[1], int(sys.argv[2]), "x" * int(sys.argv[3])
session = Session()
try:
    for number in range(count):
        name = f"词{prefix}a{number}"
        Glossary().add(name, "term" + padding)
        Corrections().add(name, "sentence" + padding, [Term(name, "phrase")])
        History().add(session, name, "line" + padding)
        print(name, flush=True)
except KouyiError as error:
    sys.exit(str(error))
"""
STORES = {
    "glossary": (lambda: Glossary().add("老舅", "Uncle Bo"), lambda: Glossary().terms()),
    "corrections": (lambda: Corrections().add("老舅", "Uncle Bo", []), lambda: Corrections().all()),
    "history": (lambda: History().add(Session(), "老舅", "Uncle Bo"), lambda: History().entries()),
}
each_store = pytest.mark.parametrize("name", STORES)


def start_writer(prefix, count, padding=0, setup=""):
    command = [sys.executable, "-X", "utf8", "-c", setup + WRITER, str(prefix), str(count), str(padding)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")


def stored_everywhere():
    assert all(len(correction.phrases) == 1 for correction in Corrections().all())
    return set.intersection(*({item.chinese for item in read()} for _, read in STORES.values()))


def test_a_kill_at_any_moment_loses_nothing_that_was_confirmed(kouyi_home):
    delays, confirmed = random.Random(1), set()
    for attempt in range(12):
        with start_writer(attempt, 10**6) as writer:
            confirmed.add(writer.stdout.readline().strip())
            time.sleep(delays.uniform(0, 0.05))
            writer.kill()
            confirmed.update(line.strip() for line in writer.stdout if line.endswith("\n"))
        assert confirmed <= stored_everywhere()
    assert not list(kouyi_home.glob("*damaged*"))


def test_processes_and_threads_write_at_once():
    writers = [start_writer(prefix, 15) for prefix in range(3)]
    glossary = Glossary()
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda number: glossary.add(f"线{number}", "thread"), range(30)))
    confirmed = {name for writer in writers for name in writer.communicate()[0].split()}
    assert len(confirmed) == 45
    assert stored_everywhere() == confirmed
    assert len(glossary.terms()) == 75


@posix
def test_a_full_disk_is_reported_and_loses_nothing(kouyi_home):
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))"
    output, message = start_writer(0, 1000, padding=400, setup=no_room).communicate()
    assert "Free some disk space" in message and "Traceback" not in message
    assert output and stored_everywhere() == set(output.split())
    History().add(Session(), "还能写", "There is room again")
    assert not list(kouyi_home.glob("*damaged*"))


def overwritten_page(data):
    return data[:4096] + b"\xff" * (len(data) - 4096)


@each_store
@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 99, lambda data: data[:5000], overwritten_page])
@pytest.mark.parametrize("first_use", ["read", "write"])
def test_a_damaged_store_is_set_aside_with_a_message(name, damage, first_use, kouyi_home, caplog):
    write, read = STORES[name]
    write()
    path = kouyi_home / f"{name}.sqlite"
    path.write_bytes(damaged := damage(path.read_bytes()))
    if first_use == "read":
        assert read() == []
    write()
    assert len(read()) == 1
    (aside,) = kouyi_home.glob("*.damaged-*")
    assert aside.read_bytes() == damaged
    assert aside.name in caplog.text


@each_store
def test_a_newer_store_is_refused_untouched(name, kouyi_home):
    STORES[name][0]()
    path = kouyi_home / f"{name}.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    for use in STORES[name]:
        with pytest.raises(KouyiError, match="newer Kouyi"):
            use()
    assert path.read_bytes() == before


@posix
@each_store
def test_only_the_user_can_read_a_store(name, kouyi_home):
    STORES[name][0]()
    assert (kouyi_home / f"{name}.sqlite").stat().st_mode & 0o777 == 0o600


@each_store
def test_reading_creates_nothing(name, kouyi_home):
    assert STORES[name][1]() == []
    assert not list(kouyi_home.iterdir())


def test_every_write_changes_the_revision():
    glossary, seen = Glossary(), set()
    for number in range(20):
        glossary.add("老舅", f"Uncle {number % 10}")
        seen.add(glossary.revision())
    assert len(seen) == 20


def test_a_list_of_terms_is_added_whole_or_not_at_all():
    with pytest.raises(KouyiError, match="no Chinese"):
        Glossary().add_all([Term("老舅", "Uncle Bo"), Term("Uncle Bo", "老舅")])
    assert Glossary().terms() == []
