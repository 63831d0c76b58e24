"""Speed and memory, as tables in Markdown. Name some sections to run only those.

python -m benchmarks.speed [SECTION ...] [--system NAME ...]

throughput  sentences a second through `kouyi translate`, for each system and number of threads
start       one word's time and memory, and the longest that loading keeps another thread waiting
passes      processor time in each pass
length      time against a sentence's length, and on very long lines
curve       BLEU against speed over the beam sizes, stored and drawn in docs/speed-curve.png
live        the live path's latency and real-time factor, beside Whisper's own translation

Only `passes` and `curve` can share the machine with other work.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks import speed_commands, speed_curve, speed_passes
from smt.evaluate.experiment import markdown_table
from smt.evaluate.references import ReferenceSet
from smt.systems import SYSTEMS

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
SECTIONS = ("throughput", "start", "passes", "length", "curve", "live")
MAIN_SYSTEMS = ("hiero", "full")


def tables(section: str, systems: Sequence[str], data: Path) -> Iterator[str]:
    test = ReferenceSet.read(data / "test" / "tatoeba.tsv").sources
    tatoeba, btec, flores = (
        ReferenceSet.read(data / "tune" / f"{name}.tsv") for name in ("tatoeba", "btec-cstar03", "flores")
    )
    match section:
        case "throughput":
            yield markdown_table([speed_commands.throughput(system, test) for system in systems])
        case "start":
            yield markdown_table([speed_commands.start_up(system) for system in systems])
        case "passes":
            yield markdown_table(speed_passes.by_pass(systems, tatoeba.sources[::4]))
        case "length":
            yield markdown_table(speed_passes.by_length(systems, tatoeba.sources + flores.sources))
            yield markdown_table([speed_commands.long_lines(system, test) for system in systems])
        case "curve":
            for system in systems:
                yield markdown_table(speed_curve.measure(system, [tatoeba, btec]))
            speed_curve.draw()
        case "live":
            from benchmarks.speech_live import live_figures  # it alone needs the sound libraries

            yield live_figures().table()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION")
    parser.add_argument("--system", nargs="+", choices=SYSTEMS, help="default: hiero and full; for throughput, all")
    parser.add_argument("--data", type=Path, default=DATA, help="the folder that holds test/ and tune/")
    options = parser.parse_args()
    if unknown := set(options.sections).difference(SECTIONS):
        parser.error(f"there is no section named {unknown.pop()}")
    for section in options.sections or SECTIONS:
        print(f"## {section}\n", flush=True)
        systems = options.system or (list(SYSTEMS) if section == "throughput" else MAIN_SYSTEMS)
        for table in tables(section, systems, options.data):
            print(f"{table}\n", flush=True)


if __name__ == "__main__":
    main()
