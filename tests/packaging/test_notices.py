import runpy
from importlib.metadata import PathDistribution
from pathlib import Path
from types import SimpleNamespace

import pytest

notices = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "notices.py")))
KNOWN = notices.known_components()


def wheel(folder, fields, files=("LICENSE",)):
    info = folder / "some-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: some\nVersion: 1.0\n{fields}\n")
    (info / "RECORD").write_text("".join(f"{name},,\n" for name in files))
    for name in files:
        (folder / name).touch()
    return PathDistribution(info)


@pytest.mark.parametrize(
    "fields",
    [
        "License-Expression: GPL-3.0-only OR LGPL-3.0-only",
        "License-Expression: (MIT OR GPL-2.0-only) AND Zlib",
        "License: UNKNOWN\nClassifier: License :: OSI Approved :: Apache Software License",
    ],
)
def test_a_permitted_wheel_brings_its_licence(tmp_path, fields):
    found = wheel(tmp_path, fields, ("LICENSE", "licence.py"))
    assert notices.package(found, KNOWN).own_texts == [tmp_path / "LICENSE"]


@pytest.mark.parametrize(
    "fields",
    [
        "License-Expression: GPL-3.0-or-later",
        "License-Expression: MIT AND AGPL-3.0-only",
        "License: MIT\nClassifier: License :: OSI Approved :: GNU General Public License v3 (GPLv3)",
        "License: Proprietary",
        "",
    ],
)
def test_any_other_licence_stops_the_build(tmp_path, fields):
    with pytest.raises(notices.NotDistributable, match="does not permit"):
        notices.package(wheel(tmp_path, fields), KNOWN)


def test_a_missing_text_stops_the_build(tmp_path):
    with pytest.raises(notices.NotDistributable, match="without its licence"):
        notices.package(wheel(tmp_path, "License: MIT", ("some.py",)), KNOWN)


def test_an_unknown_library_stops_the_build():
    with pytest.raises(notices.NotDistributable, match=r"licence of libdb-5\.3\.so\.$"):
        list(notices.libraries(["libpython3.11.so.1.0", "VCRUNTIME140.dll", "libdb-5.3.so"], KNOWN))


def test_forbidden_libraries_are_known_by_name_on_each_system():
    forbidden = ["libreadline.so.8", "libespeak-ng.so.1", "libportaudio64bit-asio.dll", "Qt/libQt6Charts.so.6"]
    forbidden += ["Qt6VirtualKeyboard.dll", "QtGraphs.framework/Versions/A/QtGraphs"]
    allowed = ["libQt6Core.so.6", "Qt6Gui.dll", "QtSvg.framework/Versions/A/QtSvg", "QtWidgets.pyd", "_asyncio.pyd"]
    assert [name for name in forbidden + allowed if notices.is_forbidden(name, KNOWN)] == forbidden
