"""Two measurements that need a fresh, small process. benchmarks.speed_commands runs them."""

import os
import subprocess
import sys
import threading
import time


def cost(*command: str) -> tuple[float, ...]:
    """Seconds and peak megabytes. Linux counts a child's peak from its parent's size, so the parent must be small."""
    started = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def stall(system: str) -> tuple[float, ...]:
    """The longest that a window's thread would wait, in seconds, while another loads a translator and uses it."""

    def load() -> None:
        from kouyi import Translator

        Translator(system=system).translate("你好")

    loader, longest, last = threading.Thread(target=load), 0.0, time.perf_counter()
    loader.start()
    while loader.is_alive():
        time.sleep(0.001)
        now = time.perf_counter()
        longest, last = max(longest, now - last), now
    return (longest,)


if __name__ == "__main__":
    name, *arguments = sys.argv[1:]
    print(*(cost(*arguments) if name == "cost" else stall(*arguments)))
