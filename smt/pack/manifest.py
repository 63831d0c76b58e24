"""A pack's manifest: its format, its files' checksums, each system's weights, and what it was trained on."""

import hashlib
import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from pathlib import Path

from smt.errors import PackError

FORMAT = 1
_NAME = "manifest.json"
_REMEDY = "Install Kouyi again, or train the pack again."


@dataclass
class Manifest:
    licence: str = ""
    weights: dict[str, dict[str, float]] = field(default_factory=dict)
    corpora: list[dict[str, str]] = field(default_factory=list)
    checksums: dict[str, str] = field(default_factory=dict)


def _is_pack(folder: Path) -> bool:
    return (folder / _NAME).is_file()


def foreign_files(folder: Path) -> list[Path]:
    """The files in `folder` that are not part of a pack."""
    own = {_NAME, *read_manifest(folder).checksums} if _is_pack(folder) else set()
    files = [folder] if folder.is_file() else [path for path in folder.rglob("*") if not path.is_dir()]
    return [path for path in files if path.relative_to(folder).as_posix() not in own]


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Lists the files now in the pack's subfolders. It comes last, so that a pack with a manifest is whole."""
    files = sorted(path for path in folder.glob("*/**/*") if path.is_file())
    manifest.checksums = {path.relative_to(folder).as_posix(): checksum(path) for path in files}
    draft = folder / f"{_NAME}.part"
    draft.write_bytes(json.dumps({"format": FORMAT, **asdict(manifest)}, ensure_ascii=False, indent=1).encode())
    draft.replace(folder / _NAME)


def read_manifest(folder: Path) -> Manifest:
    if not _is_pack(folder):
        raise PackError(f"{folder} is not a pack: expected a folder with a {_NAME}, as `kouyi train` writes it.")
    try:
        fields = json.loads((folder / _NAME).read_bytes())
        if (found := fields.pop("format")) != FORMAT:
            raise PackError(f"The pack in {folder} has format {found}, and this Kouyi reads {FORMAT}. Update Kouyi.")
        manifest = Manifest(**fields)
        manifest.checksums = dict(fields["checksums"])
        manifest.weights = {
            system: {name: float(weight) for name, weight in weights.items()}
            for system, weights in manifest.weights.items()
        }
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise PackError(f"The pack in {folder} is damaged: {_NAME} cannot be read ({error}). {_REMEDY}") from error
    return manifest


def verify(folder: Path, manifest: Manifest) -> None:
    def describe(name: str) -> str:
        return f"checksum {checksum(folder / name)}" if (folder / name).is_file() else "no such file"

    with ThreadPoolExecutor(os.cpu_count()) as threads:  # hashing releases the GIL
        findings = list(threads.map(describe, manifest.checksums))
    for (name, expected), found in zip(manifest.checksums.items(), findings, strict=True):
        if found != f"checksum {expected}":
            raise PackError(
                f"The pack in {folder} is damaged: for {name}, found {found}, expected checksum {expected}. {_REMEDY}"
            )
