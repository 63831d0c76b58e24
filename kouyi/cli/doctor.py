"""`kouyi doctor`: what works on this machine, and how to fix what does not."""

import argparse

from kouyi.doctor import examine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Fails only if text cannot be translated or saved; a missing microphone, say, is a warning."


def run(args: argparse.Namespace) -> int:
    broken = False
    for finding in examine():
        verdict = "ok" if finding.ok else "FAILED" if finding.essential else "warning"
        print(f"{verdict:8}{finding.name}: {finding.detail}", flush=True)
        if finding.remedy:
            print(f"{'':8}{finding.remedy}")
        broken |= finding.essential and not finding.ok
    return int(broken)
