"""How each kind of model lies on disk, as published and as installed."""

import shutil
from pathlib import Path

from kouyi.downloads.catalogue import Kind


def kind_of(folder: Path) -> Kind | None:
    """None unless the folder holds a model that is ready to load."""
    try:
        if (folder / "model.bin").is_file() and (folder / "tokenizer.json").is_file():
            return Kind.WHISPER
        if (folder / "am" / "final.mdl").is_file() or (folder / "final.mdl").is_file():
            return Kind.VOSK
        return Kind.PIPER if piper_file(folder) else None
    except PermissionError:  # such as lost+found, on a disk given over to models
        return None


def is_raw_whisper(folder: Path) -> bool:
    return (folder / "model.safetensors").is_file() and (folder / "tokenizer.json").is_file()


def piper_file(folder: Path) -> Path | None:
    networks = (settings.with_suffix("") for settings in sorted(folder.glob("*.onnx.json")))
    return next((network for network in networks if network.is_file()), None)


def prepare(source: Path, target: Path) -> None:
    """Makes a model that is ready to load out of the published files in `source`."""
    if kind_of(source):
        shutil.copytree(source, target, ignore=shutil.ignore_patterns(".*"))
    elif is_raw_whisper(source):
        from asr.whisper.convert import convert

        convert(source, target)
    else:
        (archive,) = source.glob("*.zip")
        unpacked = target.with_name("unpacked")
        shutil.unpack_archive(archive, unpacked)
        next(filter(kind_of, unpacked.iterdir())).rename(target)
