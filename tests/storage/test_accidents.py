"""Real processes are killed, interrupted and run out of room at seeded points, and their files are damaged."""

import itertools
import multiprocessing
import os
import shutil
import signal
import sys
from collections import Counter
from contextlib import closing, suppress
from random import Random

import pytest

from companion.errors import CompanionError
from companion.games.setup import make_setup
from companion.storage.connections import reading
from companion.storage.database import FILE_NAME
from companion.storage.store import Store
from tests.english import english

SEEDS = int(os.environ.get("COMPANION_ACCIDENT_SEEDS", "2"))
ROUNDS = 20
START = 1_700_000_000.25  # seconds since 1970
TOUCHES_THE_DISK = {"execute", "executemany", "executescript", "__exit__", "replace", "link", "unlink", "fsync"}
# Only POSIX limits a file's size. There a write beyond the limit fails, or kills in the middle of a commit.
ACCIDENTS = ["kill", "ctrl+c", *["full", "killed while writing"] * (os.name == "posix")]
STAGES = ["salvaging", "saving", "backing up", "restoring", "deleting"]

if "forkserver" in multiprocessing.get_all_start_methods():
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(["pytest", "companion.storage.store", "companion.games.refused"])
else:
    processes = multiprocessing.get_context("spawn")


def suffer(accident, rng):
    if accident == "kill":
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
    if accident == "ctrl+c":
        raise KeyboardInterrupt
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_IGN if accident == "full" else signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (rng.choice([0, rng.randrange(120_000)]),) * 2)


def an_unlucky_evening(folder, theirs, seed, accident, stage, pipe):
    """A rehearsal on a copy counts the stage's steps, so that the accident may come at any one of them."""
    rng, steps, rehearsal = Random(seed), [], folder.with_name("rehearsal")
    shutil.rmtree(rehearsal, ignore_errors=True)
    an_evening(shutil.copytree(folder, rehearsal), theirs, seed, stage, lambda: steps.append(1), lambda news: None)
    del steps[rng.randint(1, len(steps)) :]

    def step():
        steps.pop()
        if not steps:
            sys.setprofile(None)
            pipe.send(("accident", stage))
            suffer(accident, rng)

    an_evening(folder, theirs, seed, stage, step, pipe.send)


def an_evening(folder, theirs, seed, stage, step, tell):
    rng, ticks = Random(seed), itertools.count(seed * 100)

    def watch(frame, event, function):
        if event == "c_call" and function.__name__ in TOUCHES_THE_DISK:
            step()

    def begin(name):
        sys.setprofile(watch if name == stage else None)

    def shown(*sessions):
        for session in sessions if not store.trouble else ():
            tell(("saved", (session.setup.players[0], session.version)))

    with suppress(KeyboardInterrupt, CompanionError):
        begin("salvaging")
        store = Store(folder, lambda: START + next(ticks))
        begin("saving")
        for session in (store.resume(), store.start("refused", make_setup("refused", [f"P{seed}", "Bo"]))):
            for _ in range(rng.randint(1, 3) if session else 0):
                session.play({"event": "end_turn"}, picture=bytes(5000))
                shown(session)
        begin("backing up")
        store.back_up()
        if not store.trouble:
            tell(("backed up", None))
        session.play({"event": "end_turn"})
        shown(session)
        begin("restoring")
        with closing(reading(theirs)) as source:
            merged = store.merge_backup(source)
        shown(*map(store.open, merged.added | merged.longer))
        begin("deleting")
        if stage == "deleting" and (games := english(store.history())):
            game = rng.choice(games)
            tell(("deleting", game["players"][0]))
            store.delete(game["id"])
            tell(("deleted", game["players"][0]))
        begin("")
        session = store.start("refused", make_setup("refused", [f"Q{seed}", "Bo"]))
        session.play({"event": "end_turn"})
        shown(session)


def news_of(*args):
    ours, its = processes.Pipe(duplex=False)
    child = processes.Process(target=an_unlucky_evening, args=(*args, its))
    child.start()
    its.close()
    news = []
    with ours, suppress(EOFError):
        while True:
            news.append(ours.recv())
    child.join()
    assert child.exitcode != 1, "it failed with a traceback"
    return news


def damage(folder, rng):
    file = folder / FILE_NAME if rng.random() < 0.7 else rng.choice(sorted(folder.rglob("*.sqlite3")))
    data = file.read_bytes()
    at = rng.randrange(len(data) + 1)
    page = at - at % 1024
    spoilt = {
        "deleted": None,
        "emptied": b"",
        "cut short": data[:at],
        "zeroed": data[:page] + bytes(4096) + data[page + 4096 :],
        "overwritten": data[:at] + rng.randbytes(3000) + data[at + 3000 :],
    }
    if (new := spoilt[rng.choice(list(spoilt))]) is None:
        file.unlink()
    else:
        file.write_bytes(new)


def found_in(folder, scratch, lose_the_file):
    """What the next start would show. It looks at a copy, so as to mend nothing."""
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(folder, scratch, ignore=lambda *_: [FILE_NAME] * lose_the_file)
    with closing(Store(scratch)) as store:
        store.back_up()
        found = Counter()
        for game in english(store.history(limit=1000)):
            name = game["players"][0]
            found[name] = max(found[name], store.open(game["id"]).version)
        assert str(store.trouble) == "" and list(scratch.rglob(".*")) == []
    return found


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_game_that_was_shown_as_saved_is_ever_lost(tmp_path, seed):
    """A file is damaged only while there are two copies: between two damages, one backup is finished."""
    rng, folder = Random(seed), tmp_path / "data"
    saved, deleted, accidents, backed_up = Counter(), set(), set(), False
    folder.mkdir()
    with closing(Store(tmp_path / "theirs", itertools.count(START / 2).__next__)) as other:
        for number in range(ROUNDS):
            if number % 4 == 0:
                guest = other.start("refused", make_setup("refused", [f"Guest {number}", "Bo"]))
            guest.play({"event": "end_turn"}, picture=bytes(5000))
            stage = STAGES[number % len(STAGES)]
            if backed_up and (stage == "salvaging" or rng.random() < 0.4):
                damage(folder, rng)
                backed_up = False
            theirs = tmp_path / "theirs" / FILE_NAME
            for what, fact in news_of(folder, theirs, seed * ROUNDS + number, rng.choice(ACCIDENTS), stage):
                if what == "saved":
                    saved[fact[0]] = max(saved[fact[0]], fact[1])
                elif what == "deleting":
                    del saved[fact]
                elif what == "deleted" and not fact.startswith("Guest"):  # theirs are opened again
                    deleted.add(fact)
                elif what == "accident":
                    accidents.add(fact)
                backed_up |= what == "backed up"
            found = found_in(folder, tmp_path / "next start", lose_the_file=backed_up and rng.random() < 0.6)
            assert saved - found == Counter() and not deleted & set(found), f"in round {number}"
    assert len(saved) > ROUNDS / 2 and accidents == set(STAGES)
