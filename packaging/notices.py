"""The licence of everything in the frozen app. Anything that may not be there, or is not known, stops the build."""

import re
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name

_FOLDER = Path(__file__).with_name("licences")
_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|thirdpartynotices)[\w.-]*", re.IGNORECASE)
_NOT_TEXT = re.compile(r"\.(py[cid]?|so|dll|dylib|yml)$|Commercial")
_COMPILED_IN = ("nanobind", "pyinstaller")  # part of the kernel, and of the program itself


class NotDistributable(Exception):
    pass


@dataclass(frozen=True)
class Component:
    title: str
    notice: str
    own_texts: Sequence[Path]
    shared_texts: Sequence[str]  # by their names in licences/texts


def for_bundle(entries: Iterable[tuple[str, str | None, str]]) -> str:
    """`entries` are PyInstaller's: each file's name in the app, its source, and its kind."""
    known = known_components()
    owners = {Path(str(file.locate())).resolve(): each for each in distributions() for file in each.files or ()}
    packages = {name: distribution(name) for name in _COMPILED_IN}
    loose = []
    for name, source, kind in entries:
        if kind in ("BINARY", "EXTENSION") and is_forbidden(name, known):
            raise NotDistributable(f"components.toml forbids {name}.")
        if owner := owners.get(Path(source or "").resolve()):
            packages[canonicalize_name(owner.name)] = owner
        elif kind == "BINARY":
            loose.append(Path(name).name)
    components = [
        _own(packages.pop("kouyi")),
        Component("Whisper small", known["recogniser"]["notice"], (), known["recogniser"]["texts"]),
        _python(),
        *(package(packages[name], known) for name in sorted(packages)),
        *libraries(loose, known),
    ]
    return "".join(_sections(known["preface"], components))


def known_components() -> dict[str, Any]:
    return tomllib.loads((_FOLDER / "components.toml").read_text(encoding="utf-8"))


def is_forbidden(file: str, known: dict[str, Any]) -> bool:
    return re.search(known["forbidden"], Path(file).name, re.VERBOSE) is not None


def package(found: Distribution, known: dict[str, Any]) -> Component:
    """What a wheel says of itself, with what components.toml adds."""
    extra = known["packages"].get(canonicalize_name(found.name), {})
    licence = _declared_licence(found)
    if licence != extra.get("accepted") and not _is_permitted(licence, known["permitted"]):
        raise NotDistributable(f"{found.name} is under “{licence}”, which components.toml does not permit.")
    own, shared = _licence_files(found), extra.get("texts", ())
    if not (own or shared):
        raise NotDistributable(f"{found.name} comes without its licence. Add it to components.toml.")
    addresses = (field.rpartition(" ")[2] for field in found.metadata.get_all("Project-URL") or ())
    address = found.metadata["Home-page"] or next(addresses, "")
    notice = "\n".join(filter(None, (f"Licence: {licence}", address, extra.get("notice"))))
    return Component(f"{found.name} {found.version}", notice, own, shared)


def _declared_licence(found: Distribution) -> str:
    fields = found.metadata
    classifiers = [name.split(" :: ")[-1] for name in fields.get_all("Classifier") or () if name.startswith("License")]
    return fields["License-Expression"] or " AND ".join(classifiers) or (fields["License"] or "").partition("\n")[0]


def _is_permitted(licence: str, permitted: str) -> bool:
    choices = (part.split(" OR ") for part in licence.split(" AND "))
    return all(any(re.match(permitted, name.strip("()"), re.VERBOSE) for name in choice) for choice in choices)


def _licence_files(found: Distribution) -> list[Path]:
    files = (file for file in found.files or () if _LICENCE_FILE.fullmatch(file.name))
    return [Path(str(file.locate())) for file in files if not _NOT_TEXT.search(file.name)]


def _own(kouyi: Distribution) -> Component:
    model_card = Path(str(kouyi.locate_file("models/README.md")))
    return Component(f"Kouyi {kouyi.version}, its pack, and Silero VAD", "", [*_licence_files(kouyi), model_card], ())


def _python() -> Component:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return Component(f"Python {sys.version.split()[0]}", "https://www.python.org", [Path(folder, "LICENSE.txt")], ())


def libraries(names: Sequence[str], known: dict[str, Any]) -> Iterator[Component]:
    """Shared libraries that came from the building machine, and not from a wheel."""
    unknown = set(names)
    for library in known["libraries"]:
        if matches := {name for name in names if re.match(library["files"], name, re.IGNORECASE)}:
            unknown -= matches
            yield Component(", ".join(sorted(matches)), library["notice"], (), library.get("texts", ()))
    if unknown:
        raise NotDistributable(f"components.toml does not give the licence of {', '.join(sorted(unknown))}.")


def _sections(preface: str, components: Sequence[Component]) -> Iterator[str]:
    yield preface + "\n" + "".join(f"  {component.title}\n" for component in components)
    for component in components:
        reference = f"At the end of this file: {', '.join(component.shared_texts)}" if component.shared_texts else ""
        yield _section(component.title, component.notice, reference, *map(_read, component.own_texts))
    for name in sorted({name for component in components for name in component.shared_texts}):
        yield _section(name, _read(_FOLDER / "texts" / f"{name}.txt"))


def _section(title: str, *paragraphs: str) -> str:
    rule = "=" * 100
    return f"\n\n{rule}\n{title}\n{rule}\n\n" + "\n\n".join(filter(None, (text.strip("\n") for text in paragraphs)))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
