"""How soon the window is usable after launch, and the longest stall of its event loop in each kind of work.

    xvfb-run -s "-screen 0 1920x1080x24" python -m benchmarks.window_speed [--no-speech]

"Usable" runs from starting the process until a typed character is painted in the box. A stall is the time between
two ticks of a 5 ms timer. Speech needs whisper-small, PulseAudio and ../shared/data.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

LAUNCHES = 3
TERMS, HISTORY_LINES, FILE_LINES = 10_000, 2_000, 300


def child(role: str) -> None:
    """Starts as `kouyi` does, and imports nothing of its own until the window is usable."""
    from gui.app import make_application, make_window

    app = make_application()
    window = make_window()
    window.show()
    while not window.windowHandle().isExposed():
        app.processEvents()
    page = window.view.open("conversation")
    page.box.insert("好")
    page.box.repaint()
    figures = {"usable": time.time(), "cpu": time.process_time()}

    from benchmarks.window_workout import Workout

    workout = Workout(window)
    page.box.returnPressed.emit()
    figures["first translation"] = workout.first_translation()
    if role != "launch":
        workout.run(speech=role == "speech")
    window.services.close()
    print(json.dumps(figures | {"stalls": workout.stalls, "idle": workout.idle_share}))


def launch(role: str) -> dict:
    started = time.time()
    command = [sys.executable, "-m", __spec__.name, "--child", role]
    figures = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return figures | {name: figures[name] - started for name in ("usable", "first translation")}


def fill_home(home: Path) -> None:
    from kouyi.stores.glossary import Glossary, Term
    from kouyi.stores.history import History, Session

    Glossary().add_all(Term(f"词{chr(0x4E00 + n)}条", f"Term {n}") for n in range(TERMS))
    session = Session()
    for n in range(HISTORY_LINES):
        History().add(session, f"我住在{n}号房间。", f"I am staying in room {n}.")
    (home / "long.txt").write_text("".join(f"我想在{n}号房间喝水。\n" for n in range(FILE_LINES)), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-speech", action="store_true")
    parser.add_argument("--child", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.child:
        return child(args.child)

    from kouyi.settings import change_settings
    from tests.support.sound import SoundServer

    with tempfile.TemporaryDirectory() as home, closing(SoundServer(home)) as server:
        os.environ.update(server.environment, KOUYI_HOME=home)
        if args.no_speech:
            os.environ["KOUYI_MODELS"] = home
        change_settings(first_run_done=True, language="en")
        launches = [launch("launch") for _ in range(LAUNCHES)]
        for name in ("usable", "first translation"):
            seconds = [figures[name] for figures in launches]
            print(f"{name}: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s of {LAUNCHES}")
        print(f"CPU time until usable: {statistics.median(figures['cpu'] for figures in launches):.2f} s")
        fill_home(Path(home))
        figures = launch("typing" if args.no_speech else "speech")
    print("longest stall, in ms (and the most CPU time in one: the interface thread's, the process's)")
    for work, (wall, own, process) in figures["stalls"].items():
        print(f"  {work:28} {1000 * wall:4.0f} ({1000 * own:.0f}, {1000 * process:.0f})")
    if figures["idle"] is not None:
        print(f"the interface thread while listening to silence: {figures['idle']:.1%} of a core")


if __name__ == "__main__":
    main()
